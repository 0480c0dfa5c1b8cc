import { createWriteStream, existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { habits, syntheticHistory, syntheticPolicy, type ImportedOrder } from '@makegood/backtest';
import { asCsv } from '@makegood/csv';
import { toMajorUnits } from '@makegood/money';
import { CommandError } from '../command-error.js';

export interface SampleOptions {
  tickets: number;
  seed: number;
  habit: (keyof typeof habits)[];
}

interface Table {
  header: string;
  rowsOf(imported: ImportedOrder, email: string): (string | null | undefined)[][];
}

function itemsCell(items: 'all' | { lineId: string; quantity?: number }[] = 'all'): string {
  if (items === 'all') return '';
  return items.map(({ lineId, quantity = 1 }) => `${lineId}:${quantity}`).join('; ');
}

const tables: Record<string, Table> = {
  orders: {
    header:
      'order_id,customer_email,currency,placed_at,delivered_at,line_id,category,quantity,unit_price,shipping,payment_method',
    rowsOf: ({ order }, email) =>
      order.lines.map((line) => [
        order.id,
        email,
        order.currency,
        order.placedAt,
        order.deliveredAt,
        line.id,
        line.category,
        String(line.quantity),
        toMajorUnits(line.unitPriceMinor, order.currency),
        toMajorUnits(order.shipping?.amountMinor ?? 0, order.currency),
        order.payments[0]?.method,
      ]),
  },
  tickets: {
    header: 'ticket_id,order_id,requested_at,channel,reason,items',
    rowsOf: ({ tickets }) =>
      tickets.map((it) => [
        it.ticketId,
        it.orderId,
        it.requestedAt,
        it.channel,
        it.reason,
        itemsCell(it.items),
      ]),
  },
  refunds: {
    header: 'refund_id,order_id,refunded_at,amount,currency,items',
    rowsOf: ({ refunds }) =>
      refunds.map((it) => [
        it.id,
        it.orderId,
        it.at,
        toMajorUnits(it.amountMinor, it.currency),
        it.currency,
        itemsCell(it.lines),
      ]),
  },
  outcomes: {
    header: 'ticket_id,outcome,amount,currency,decided_at',
    rowsOf: ({ tickets, order: { currency } }) =>
      tickets
        .flatMap(({ outcome }) => outcome ?? [])
        .map(({ ticketId, verdict, amountMinor, decidedAt }) => [
          ticketId,
          verdict,
          amountMinor ? toMajorUnits(amountMinor, currency) : '',
          currency,
          decidedAt,
        ]),
  },
};

/** The history is made again for each table, which its seed allows, so that none is held in memory. */
function* csvOf(table: Table, { tickets, seed, habit }: SampleOptions): Generator<string> {
  yield `${table.header}\r\n`;
  const staffHabits = habit.map((name) => habits[name]);
  for (const { email, orders } of syntheticHistory({ tickets, seed, staffHabits })) {
    const rows = orders.flatMap((imported) => table.rowsOf(imported, email));
    yield asCsv(rows.map((row) => row.map((cell) => cell ?? '')));
  }
}

/** Gives the paths of the files. It replaces none, since the policy may have been edited. */
export async function writeSampleHistory(
  folder: string,
  options: SampleOptions,
): Promise<string[]> {
  const contents = new Map<string, Iterable<string>>();
  for (const [kind, table] of Object.entries(tables)) {
    contents.set(path.join(folder, `synthetic-${kind}.csv`), csvOf(table, options));
  }
  contents.set(path.join(folder, 'synthetic-policy.yaml'), [syntheticPolicy]);
  const files = [...contents.keys()];
  const taken = files.find((file) => existsSync(file));
  if (taken) throw new CommandError(`${taken} exists. Delete it, or give another folder.`);

  try {
    await mkdir(folder, { recursive: true });
    for (const [file, content] of contents) await pipeline(content, createWriteStream(file));
  } catch (error) {
    throw new CommandError(`${folder} cannot be written: ${(error as Error).message}`);
  }
  return files;
}
