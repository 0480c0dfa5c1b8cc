import type { Page, PageQuery } from '@makegood/contracts';

/** Ask the database for one row more than the limit: it shows that another page follows. */
export function pageOf<Row>(
  rows: Row[],
  { limit }: PageQuery,
  cursorOf: (row: Row) => string,
): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: rows.length > limit && last ? cursorOf(last) : null };
}
