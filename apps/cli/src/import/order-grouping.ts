import { idOf, valueOf } from './cells/cell-value.js';
import type { Field } from './fields.js';
import type { TableRow } from './tables.js';

function cellOf({ layout, cells }: TableRow, field: Field): ReturnType<typeof valueOf> {
  const column = layout.columns.get(field);
  return column && valueOf(cells[column.index]);
}

/**
 * Says which order each row of a table belongs to, in both passes alike. A row that names a line but
 * no order and no date continues the order above it, as under a merged cell.
 */
export function orderGrouping(): (row: TableRow) => string | undefined {
  let above: string | undefined;
  return (row) => {
    const id = cellOf(row, 'order_id');
    const isBlank = (field: Field): boolean => cellOf(row, field) === undefined;
    if (id !== undefined) {
      above = typeof id === 'object' ? undefined : idOf(id).replace(/^#\s*/, '') || undefined;
    } else if (!isBlank('placed_at')) above = undefined;
    else if (isBlank('line_id') && isBlank('sku') && isBlank('category')) return undefined;
    return above;
  };
}
