import { idSchema } from '@makegood/contracts';
import { minorUnitDigits, parseMajorUnits } from '@makegood/money';
import type { Field } from '../fields.js';
import type { DateOrder, DecimalMark } from '../options.js';
import type { TableRow } from '../tables.js';
import { idOf, quoted, valueOf } from './cell-value.js';
import { currenciesOf, currencyNamedBy } from './currencies.js';
import { anyReading, dayMs, minuteMs, readTime } from './dates.js';
import { readNumber, type WrittenNumber } from './numbers.js';
import type { OffsetAt } from './time-zone.js';
import { keyOf, type Vocabulary } from './words.js';

/** Why one row cannot be used. The rest of its file still can. */
export class BadRow extends Error {
  constructor(
    readonly line: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** How a file writes its values. Where one is left out, no value in the file depends on it. */
export interface Conventions {
  dates?: DateOrder;
  decimal?: DecimalMark;
  currency?: string;
  offsetAt: OffsetAt;
  from1904: boolean;
}

const spreadsheetError = /^#(?:N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|#+)$/;

/** Reads a row's cells by field. A blank is undefined, and what cannot be read throws a BadRow. */
export class Row {
  readonly line: number;

  constructor(
    readonly source: TableRow,
    private readonly conventions: Conventions,
  ) {
    this.line = source.line;
  }

  value(field: Field): ReturnType<typeof valueOf> {
    const column = this.source.layout.columns.get(field);
    return column && valueOf(this.source.cells[column.index]);
  }

  refuse(field: Field, cause: string): never {
    const header = this.source.layout.columns.get(field)?.text ?? field;
    const value = this.value(field);
    const subject = value === undefined ? header : `${header} ${quoted(value)}`;
    throw new BadRow(this.line, `${subject} ${cause}`);
  }

  blank(field: Field): never {
    return this.refuse(field, 'is blank');
  }

  #scalar(field: Field): string | number | undefined {
    const value = this.value(field);
    if (typeof value === 'object') this.refuse(field, 'must be text or a number');
    if (typeof value === 'string' && spreadsheetError.test(value)) {
      this.refuse(field, "is a spreadsheet's error");
    }
    return value;
  }

  text(field: Field): string | undefined {
    return this.#scalar(field)?.toString();
  }

  id(field: Field): string | undefined {
    const value = this.#scalar(field);
    if (value === undefined) return undefined;
    const isRounded =
      typeof value === 'number'
        ? value > Number.MAX_SAFE_INTEGER
        : /^\d[.,]\d+E\+\d+$/i.test(value);
    if (isRounded) this.refuse(field, 'has lost digits; export the column as text');
    return this.#short(field, idOf(value));
  }

  /** A name such as a category's, which may have been wrapped in its cell. */
  label(field: Field): string | undefined {
    const text = this.text(field);
    return text && this.#short(field, text.replace(/\s+/g, ' ').normalize());
  }

  #short(field: Field, text: string): string {
    return (
      idSchema.safeParse(text).data ??
      this.refuse(
        field,
        'must be at most 255 characters, without line breaks or control characters',
      )
    );
  }

  orderId(): string | undefined {
    return this.id('order_id')?.replace(/^#\s*/, '') || undefined;
  }

  word<Meaning>(field: Field, vocabulary: Vocabulary<Meaning>): Meaning | undefined {
    const text = this.text(field);
    if (text === undefined) return undefined;
    return (
      vocabulary.get(keyOf(text)) ??
      this.refuse(field, `is not known; write ${[...new Set(vocabulary.values())].join(' or ')}`)
    );
  }

  /** `dateMeans` places a date that has no time within its day. */
  time(field: Field, dateMeans: 'start' | 'end'): string | undefined {
    const value = this.#scalar(field);
    if (value === undefined) return undefined;
    const { dates, from1904, offsetAt } = this.conventions;
    const time =
      readTime(value, from1904) ?? this.refuse(field, 'is not a date such as 2026-01-31');
    const day = dates ? time.readings[dates] : anyReading(time);
    if (day === undefined) this.refuse(field, `is not a date under --dates ${dates}`);

    // Databases and spreadsheets write a date alone as its midnight.
    const isDateAlone = !time.clockMs && time.offsetMinutes === undefined;
    const wallMs = day + (isDateAlone && dateMeans === 'end' ? dayMs - 1 : (time.clockMs ?? 0));
    const inUtc = this.source.layout.columns.get(field)?.utc;
    const offset = time.offsetMinutes ?? (inUtc ? 0 : offsetAt(wallMs));
    return new Date(wallMs - offset * minuteMs).toISOString();
  }

  #number(field: Field): (WrittenNumber & { decimal: string }) | undefined {
    const value = this.#scalar(field);
    if (value === undefined) return undefined;
    const { decimal: mark } = this.conventions;
    const number = readNumber(value) ?? this.refuse(field, 'is not a number');
    const decimal = mark ? number.readings[mark] : (number.readings.point ?? number.readings.comma);
    if (decimal === undefined) this.refuse(field, `is not a number under --decimal ${mark}`);
    return { ...number, decimal };
  }

  count(field: Field): number | undefined {
    const number = this.#number(field);
    if (!number) return undefined;
    const count = Number(number.decimal);
    const isCount = !number.negative && !number.mark && Number.isSafeInteger(count) && count > 0;
    return isCount ? count : this.refuse(field, 'is not a whole number above 0');
  }

  /** What the row itself says: in its currency column, else in a header or beside an amount. */
  statedCurrency(): string | undefined {
    const written = this.text('currency');
    if (written !== undefined) {
      const { currency } = this.conventions;
      return (
        currencyNamedBy(written) ??
        (currency && currenciesOf(written).has(currency) ? currency : undefined) ??
        this.refuse('currency', 'is not one currency; write a code such as USD, or give --currency')
      );
    }
    for (const [field, column] of this.source.layout.columns) {
      if (column.type !== 'money') continue;
      const named = column.currency ?? currencyNamedBy(this.#number(field)?.mark ?? '');
      if (named) return named;
    }
    return undefined;
  }

  /** For a row whose `statedCurrency` is unknown. */
  fallbackCurrency(): string {
    return (
      this.conventions.currency ?? this.refuse('currency', 'is blank; fill it, or give --currency')
    );
  }

  isZero(field: Field): boolean {
    return Number(this.#number(field)?.decimal) === 0;
  }

  /** In minor units. Ledgers write money that goes back as negative, which `signed` allows. */
  money(field: Field, currency: string | undefined, signed?: 'signed'): number | undefined {
    const number = this.#number(field);
    const column = this.source.layout.columns.get(field);
    if (!number || !column) return undefined;
    if (Number(number.decimal) === 0) return 0;
    if (number.negative && !signed) this.refuse(field, 'is negative');
    for (const mark of [number.mark, column.currency]) {
      if (mark && currency && !currenciesOf(mark).has(currency)) {
        this.refuse(field, `is not in the currency ${currency}`);
      }
    }
    if (column.minor) {
      const minor = Number(number.decimal);
      return Number.isSafeInteger(minor) ? minor : this.refuse(field, 'is not whole minor units');
    }
    const code = currency ?? this.fallbackCurrency();
    return (
      parseMajorUnits(number.decimal, code) ??
      this.refuse(field, `is not an amount in ${code}, which has ${minorUnitDigits(code)} decimals`)
    );
  }

  currency(): string | undefined {
    return this.statedCurrency() ?? this.conventions.currency;
  }
}
