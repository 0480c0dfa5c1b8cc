import type { Row } from '../cells/row.js';
import { keyOf } from '../cells/words.js';

const wholeOrder = new Set(['all', 'allitems', 'wholeorder', 'everything']);

/** Reads `l1:2; l2`. Undefined is the whole order. A list from JSON is left for its schema. */
export function itemsIn(row: Row): object[] | undefined {
  const value = row.value('items');
  if (Array.isArray(value)) {
    const items = value.map((item: unknown) =>
      typeof item === 'object' ? { ...item } : itemOf(item),
    );
    return items.length > 0 ? items : undefined;
  }
  const text = row.text('items');
  if (text === undefined || wholeOrder.has(keyOf(text))) return undefined;
  return text
    .split(/[;,|\r\n]/)
    .filter((part) => part.trim() !== '')
    .map(itemOf);
}

function itemOf(written: unknown): { lineId: string; quantity?: number } {
  const text = String(written).trim();
  const [, lineId, quantity] = /^(.{1,255})(?::| [x×]) ?(-?[\d.]+)$/.exec(text) ?? [];
  return lineId ? { lineId: lineId.trim(), quantity: Number(quantity) } : { lineId: text };
}
