import { pastOrderSchema, type LineFacts, type PastOrder } from '@makegood/contracts';
import { quoted } from '../cells/cell-value.js';
import { BadRow, type Row } from '../cells/row.js';
import { answers } from '../cells/words.js';
import type { Field } from '../fields.js';
import { settleSums } from './order-total.js';
import { checked, type PastRecord, type Remark } from './past-record.js';

export type OrderRows = [Row, ...Row[]];

/** Keeps one order, with a batch that is nearly full, under the stack's limit for a body. */
const maxNestedOrderBytes = 1024 * 1024;

/** An order's own cells may be on any of its rows, but must not differ between them. */
function agreed<T>(rows: Row[], field: Field, read: (row: Row) => T | undefined): T | undefined {
  let first: { row: Row; value: T } | undefined;
  for (const row of rows) {
    const value = read(row);
    if (value === undefined) continue;
    first ??= { row, value };
    if (value !== first.value) {
      row.refuse(
        field,
        `differs from ${quoted(first.row.value(field) ?? first.value)} on line ${first.row.line}`,
      );
    }
  }
  return first?.value;
}

function currencyOf(rows: OrderRows): string {
  const named = rows.filter((row) => row.value('currency') !== undefined);
  return (
    agreed(named, 'currency', (row) => row.statedCurrency()) ??
    rows.map((row) => row.statedCurrency()).find(Boolean) ??
    rows[0].fallbackCurrency()
  );
}

function lineIn(
  row: Row,
  position: number,
  currency: string,
  taken: Map<string, number>,
): LineFacts {
  const givenId = row.id('line_id');
  const earlier = givenId && taken.get(givenId);
  if (earlier) row.refuse('line_id', `is also on line ${earlier}`);
  // One product can be on two lines, at two prices.
  const name = row.id('sku') ?? String(position);
  const id = givenId ?? (taken.has(name) ? `${name}#${position}` : name);
  taken.set(id, row.line);

  const line = {
    id,
    category: row.label('category'),
    quantity: row.count('quantity') ?? row.blank('quantity'),
    unitPriceMinor: row.money('unit_price', currency) ?? row.blank('unit_price'),
    discountMinor: row.money('line_discount', currency, 'signed') ?? 0,
    taxMinor: row.money('line_tax', currency) ?? 0,
  };
  if (!Number.isSafeInteger(line.quantity * line.unitPriceMinor)) {
    row.refuse('unit_price', 'is too large for its quantity');
  }
  return line;
}

/** Tells `failed` of every row whose line cannot be read, not only of the first. */
function linesIn(rows: Row[], currency: string, failed: (fault: BadRow) => void): LineFacts[] {
  const taken = new Map<string, number>();
  return rows.flatMap((row, index) => {
    try {
      return [lineIn(row, index + 1, currency, taken)];
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      failed(error);
      return [];
    }
  });
}

/** A live order's customer is known by their address, so an id alone does not lead to them. */
function withRemarks(record: PastOrder): (PastRecord | Remark)[] {
  const remark = "Sent without a customer_email, so it is missing from that address's history";
  return [{ kind: 'orders', record }, ...(record.customer.email ? [] : [{ remark }])];
}

function wholeOrder(
  id: string,
  rows: OrderRows,
  lines: LineFacts[],
  currency: string,
): (PastRecord | Remark)[] {
  const [first] = rows;
  const name = (field: Field): string | undefined => agreed(rows, field, (row) => row.id(field));
  const label = (field: Field): string | undefined =>
    agreed(rows, field, (row) => row.label(field)?.toLowerCase());
  const time = (field: Field): string | undefined =>
    agreed(rows, field, (row) => row.time(field, 'start'));
  const money = (field: Field, signed?: 'signed'): number | undefined =>
    agreed(rows, field, (row) => row.money(field, currency, signed));

  const shipping = { amountMinor: money('shipping') ?? 0, taxMinor: money('shipping_tax') ?? 0 };
  const included = agreed(rows, 'tax_included', (row) => row.word('tax_included', answers));
  const totalMinor = money('total_paid');
  const { dueMinor, ...sums } = settleSums({
    lines,
    shipping,
    discountMinor: money('order_discount', 'signed') ?? 0,
    taxMinor: money('order_tax'),
    taxIncluded: included && included === 'yes',
    totalMinor,
  });
  const deliveredAt = time('delivered_at');
  const customerId = name('customer_id');
  const method = label('payment_method');
  const record = checked(pastOrderSchema, first.line, {
    id,
    // WooCommerce numbers every guest 0, which would give them all one history.
    customer: { id: customerId === '0' ? undefined : customerId, email: name('customer_email') },
    currency,
    status: label('status') ?? (deliveredAt ? 'delivered' : 'paid'),
    placedAt: time('placed_at') ?? first.blank('placed_at'),
    deliveredAt,
    ...sums,
    shipping: shipping.amountMinor + shipping.taxMinor > 0 ? shipping : undefined,
    payments: [{ id: 'payment', method, capturedMinor: totalMinor ?? dueMinor }],
  });
  const differs = totalMinor !== undefined && totalMinor !== dueMinor;
  const remark = 'Sent with a total that is not what its lines and shipping add up to';
  return [...withRemarks(record), ...(differs ? [{ remark }] : [])];
}

/** Half an order would be priced wrongly, so one bad row leaves all of it out. */
export function orderIn(id: string, rows: OrderRows): (PastRecord | Remark | BadRow)[] {
  const faults: BadRow[] = [];
  try {
    const shifted = rows.find(({ source }) => source.fault);
    if (shifted?.source.fault) throw new BadRow(shifted.line, shifted.source.fault);
    // Refuses an id that a spreadsheet has spoilt.
    rows[0].id('order_id');
    const currency = currencyOf(rows);
    const lines = linesIn(rows, currency, (fault) => faults.push(fault));
    if (faults.length === 0) return wholeOrder(id, rows, lines, currency);
  } catch (error) {
    if (!(error instanceof BadRow)) throw error;
    faults.push(error);
  }
  const lost = `order ${id} is left out`;
  return faults.map(({ line, message }) => new BadRow(line, `${message} (${lost})`));
}

export function nestedOrderIn(line: number, written: object): (PastRecord | Remark)[] {
  const record = checked(pastOrderSchema, line, written);
  if (Buffer.byteLength(JSON.stringify(record)) > maxNestedOrderBytes) {
    throw new BadRow(line, 'the order is larger than the limit of 1 MiB');
  }
  return withRemarks({ ...record, id: record.id.replace(/^#\s*(?=\S)/, '') });
}
