// Decides from a table's headers which kind of table it is, and which column holds which field.
import { keyOf } from './cells/words.js';
import { decisionFields, fieldsOf, type Field, type FieldSpec } from './fields.js';
import type { Header } from './headers.js';
import { kinds, type Kind } from './options.js';

export interface Column extends Header {
  index: number;
  type: FieldSpec['type'];
  vague: boolean;
}

export interface Layout {
  kind: Kind;
  headers: Header[];
  columns: Map<Field, Column>;
  /** Why no row can be read with it. */
  fault?: string;
}

/** So much that a table is not taken for a richer kind on account of one or two extra columns. */
const costOfAMissingField = 2.5;

function keysIn(list = ''): string[] {
  return list.split(',').map(keyOf).filter(Boolean);
}

const namedFields = new Map(
  kinds.map((kind) => [
    kind,
    fieldsOf(kind).map(([field, { type, aliases, vague }]) => {
      const vagueKeys = keysIn(vague);
      const ownKeys = keysIn(`${field},${aliases ?? ''}`).filter((key) => !vagueKeys.includes(key));
      return { field, type, vagueKeys, keys: [...ownKeys, ...vagueKeys] };
    }),
  ]),
);

function columnsAs(kind: Kind, headers: Header[]): Map<Field, Column> {
  const columns = new Map<Field, Column>();
  for (const { field, type, keys, vagueKeys } of namedFields.get(kind) ?? []) {
    const named = keys.map((key) => headers.find((each) => !each.mapped && each.key === key));
    const header = headers.find(({ mapped }) => mapped === field) ?? named.find(Boolean);
    if (!header) continue;
    const vague = !header.mapped && vagueKeys.includes(header.key);
    columns.set(field, { ...header, index: headers.indexOf(header), type, vague });
  }
  if (kind === 'tickets' && !columns.has('outcome')) {
    for (const field of decisionFields) columns.delete(field);
  }
  return columns;
}

function missingFrom({ kind, columns }: Layout): Field[] {
  const wordsNameTheOrder = columns.has('text') || columns.has('subject');
  return fieldsOf(kind)
    .filter(([field, { required }]) => required && !columns.has(field))
    .map(([field]) => field)
    .filter((field) => field !== 'order_id' || !wordsNameTheOrder);
}

function scoreOf(layout: Layout): number {
  const found = [...layout.columns.values()].reduce((sum, { vague }) => sum + (vague ? 0.5 : 1), 0);
  return found - costOfAMissingField * missingFrom(layout).length;
}

function faultOf(layout: Layout, forced: boolean): string | undefined {
  const missing = missingFrom(layout);
  if (missing.length > 0) {
    const found = layout.headers.map(({ text }) => text).filter(Boolean);
    return (
      `${layout.kind} need a column for ${missing.join(' and ')}, and none of these is known as ` +
      `one: ${found.join(', ')}. Name it with --column "Their header=${missing[0]}"` +
      (forced ? '' : `, or give --as if these are not ${layout.kind}`)
    );
  }
  for (const [field, column] of layout.columns) {
    const twins = layout.headers.filter(({ key, mapped, minor }) =>
      column.mapped ? mapped === field : !mapped && key === column.key && minor === column.minor,
    );
    if (twins.length > 1) {
      const names = twins.map(({ text }) => `"${text}"`).join(' and ');
      return `the columns ${names} are both ${field}; rename one`;
    }
  }
  return undefined;
}

export function layoutOf(headers: Header[], forced?: Kind): Layout {
  const layouts = (forced ? [forced] : kinds).map((kind): Layout => ({
    kind,
    headers,
    columns: columnsAs(kind, headers),
  }));
  const best = layouts.reduce((one, other) => (scoreOf(other) > scoreOf(one) ? other : one));
  const fault = faultOf(best, forced !== undefined);
  const rival = layouts.find((other) => other !== best && scoreOf(other) === scoreOf(best));
  const doubt = rival && `these could be ${best.kind} or ${rival.kind}; say which with --as`;
  return { ...best, fault: fault ?? doubt };
}

const knownKeys = new Set([...namedFields.values()].flat().flatMap(({ keys }) => keys));

/** How many different names of fields are among them. */
export function countKnown(headers: Header[]): number {
  const known = headers.filter(({ key, mapped }) => mapped ?? knownKeys.has(key));
  return new Set(known.map(({ key }) => key)).size;
}

/** Says which columns are used and which ignored. Lines of JSON may have several layouts. */
export function describeLayouts(layouts: Iterable<Layout>): string[] {
  const uses = new Map<string, Set<string>>();
  const add = (use: string, name: string): void =>
    void uses.set(use, (uses.get(use) ?? new Set()).add(name));

  for (const { kind, headers, columns } of layouts) {
    const fields = new Map([...columns].map(([field, { index }]) => [index, field]));
    for (const [index, { text }] of headers.entries()) {
      const field = fields.get(index);
      if (field)
        add(`Read as ${kind}`, keyOf(text) === keyOf(field) ? text : `${text} as ${field}`);
    }
    for (const [index, { text }] of headers.entries()) {
      if (text && !fields.has(index)) add('Ignored', text);
    }
  }
  return [...uses].map(([use, names]) => `  ${use}: ${[...names].join(', ')}`);
}
