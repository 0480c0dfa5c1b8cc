// The second pass over a table: its rows become records, remarks and bad rows.
import { CommandError } from '../command-error.js';
import { quoted } from './cells/cell-value.js';
import { BadRow, Row } from './cells/row.js';
import { orderGrouping } from './order-grouping.js';
import type { PlannedTable } from './plan.js';
import { nestedOrderIn, orderIn, type OrderRows } from './records/order.js';
import { outcomeIn } from './records/outcome.js';
import type { PastRecord, Remark } from './records/past-record.js';
import { refundIn } from './records/refund.js';
import type { TicketWords } from './records/ticket-words.js';
import { ticketIn } from './records/ticket.js';
import { placeOf, type Entry, type TableRow } from './tables.js';

export type Finding = PastRecord | Remark | BadRow;

function identityOf({ kind, record }: PastRecord): string {
  if (kind === 'orders') return `the order ${quoted(record.id)}`;
  if (kind === 'refunds') return `the refund ${quoted(record.id)} of ${quoted(record.orderId)}`;
  return `${kind === 'tickets' ? 'the ticket' : 'the outcome of'} ${quoted(record.ticketId)}`;
}

function keyOf({ kind, record }: PastRecord): string {
  if (kind === 'orders') return record.id;
  return kind === 'refunds' ? `${record.orderId}\n${record.id}` : record.ticketId;
}

class TableReader {
  readonly #orderOf = orderGrouping();
  /** Orders that wait for more of their rows. */
  readonly waiting = new Map<string, OrderRows>();
  readonly #firstLines = {
    orders: new Map<string, number>(),
    tickets: new Map<string, number>(),
    refunds: new Map<string, number>(),
    outcomes: new Map<string, number>(),
  };

  constructor(
    private readonly planned: PlannedTable,
    private readonly words: TicketWords,
  ) {}

  read(entry: Entry): Finding[] {
    try {
      const findings = this.#findingsIn(entry);
      for (const finding of findings)
        if ('record' in finding) this.#checkIsNew(finding, entry.line);
      return findings;
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      return [error];
    }
  }

  #findingsIn(entry: Entry): Finding[] {
    if ('remark' in entry) return [{ remark: entry.remark }];
    if ('nestedOrder' in entry) return nestedOrderIn(entry.line, entry.nestedOrder);
    if (!('layout' in entry)) throw new BadRow(entry.line, entry.fault);
    if (entry.layout.kind === 'orders') return this.#addToOrder(entry);
    if (entry.fault) throw new BadRow(entry.line, entry.fault);

    const readers = { tickets: ticketIn, refunds: refundIn, outcomes: outcomeIn };
    return readers[entry.layout.kind](new Row(entry, this.planned.conventions), this.words);
  }

  #addToOrder(entry: TableRow): Finding[] {
    const row = new Row(entry, this.planned.conventions);
    const id = this.#orderOf(entry);
    if (id === undefined && entry.fault) throw new BadRow(entry.line, entry.fault);
    if (id === undefined) return row.refuse('order_id', 'names no order');

    const earlier = this.waiting.get(id);
    earlier?.push(row);
    const rows: OrderRows = earlier ?? [row];
    if (rows.length !== this.planned.rowsPerOrder.get(id)) {
      this.waiting.set(id, rows);
      return [];
    }
    this.waiting.delete(id);
    return orderIn(id, rows);
  }

  #checkIsNew(found: PastRecord, line: number): void {
    const firstLines = this.#firstLines[found.kind];
    const first = firstLines.get(keyOf(found));
    if (first === undefined) return void firstLines.set(keyOf(found), line);
    const isDerived = found.kind === 'refunds' && found.record.id.startsWith('derived-');
    throw new BadRow(
      line,
      isDerived
        ? `it repeats the refund on line ${first}; if there were two, give each a refund_id`
        : `${identityOf(found)} is already on line ${first}, which is the one taken`,
    );
  }
}

export async function* readRecords(
  planned: PlannedTable,
  words: TicketWords,
  onRow: (rows: number, line: number) => void = () => undefined,
): AsyncGenerator<Finding> {
  const reader = new TableReader(planned, words);
  let rows = 0;
  for await (const entry of planned.table.entries()) {
    rows += 1;
    onRow(rows, entry.line);
    for (const finding of reader.read(entry)) yield finding;
  }
  if (rows !== planned.rows || reader.waiting.size > 0) {
    throw new CommandError(`${placeOf(planned.table)} changed while it was read; import it again.`);
  }
}
