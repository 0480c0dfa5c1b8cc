import { CommandError } from '../command-error.js';
import { currencyNamedBy } from './cells/currencies.js';
import { keyOf } from './cells/words.js';
import { fieldsOf, type Field } from './fields.js';
import { kinds } from './options.js';

export interface Header {
  text: string;
  /** What is compared with the names of fields. */
  key: string;
  minor: boolean;
  utc: boolean;
  currency?: string;
  /** What `--column` says it is. */
  mapped?: Field | 'ignore';
}

export type Mappings = Map<string, { header: string; field: Field | 'ignore'; minor: boolean }>;

const minorUnits = /(?:in)?(?:minor(?:units)?|cents)$/;
/** Stripe and Zendesk add these to the names of a shop's own fields. */
const asides = /^(?:metadata|txt|list|int|dec|flag)$/;

/** By the key of the header that each maps. */
export function mappingsFrom(flags: string[] = []): Mappings {
  const fields = new Set(kinds.flatMap((kind) => fieldsOf(kind).map(([field]) => field)));
  const targets = [...fields, 'ignore' as const];
  const entries = flags.map((flag) => {
    const [, header = '', target = ''] = /^(.+)=(.*)$/s.exec(flag) ?? [];
    const field = targets.find((name) => keyOf(name) === keyOf(target).replace(minorUnits, ''));
    if (!field) {
      throw new CommandError(
        `--column "${flag}" must look like "Their header=field", with one of ${targets.join(', ')}.`,
      );
    }
    return [keyOf(header), { header, field, minor: minorUnits.test(keyOf(target)) }] as const;
  });
  return new Map(entries);
}

/** A header may also give its column's unit, as in `Amount (EUR)` or `Created (UTC)`. */
export function readHeader(written: string, mappings: Mappings): Header {
  const text = written.trim();
  const [, name = '', aside = ''] = /^(.+)[([]([^()[\]]+)[)\]]$/s.exec(text.slice(0, 200)) ?? [];
  const currency = currencyNamedBy(aside.trim());
  const whole = keyOf(currency || asides.test(keyOf(aside)) ? name : text);
  const mapping = mappings.get(keyOf(text));
  return {
    text,
    key: whole.replace(/utc$/, '').replace(minorUnits, ''),
    minor: minorUnits.test(whole) || Boolean(mapping?.minor),
    utc: whole.endsWith('utc'),
    currency,
    mapped: mapping?.field,
  };
}
