// For the tests beside it: takes a file's content through both passes.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { PastRefund } from '@makegood/contracts';
import { BadRow } from './cells/row.js';
import type { Kind, ReadOptions } from './options.js';
import { planImport, type Plan } from './plan.js';
import { readRecords } from './read-records.js';
import { ticketWords } from './records/ticket-words.js';

type Found = Plan & Record<Kind, object[]> & { bad: string[]; remarks: string[] };

export const refundsHeader = 'refund_id,order_id,refunded_at,amount,currency';

export const refund: PastRefund = {
  id: 'rü1',
  orderId: '1001',
  kind: 'refund',
  failed: false,
  amountMinor: 123450,
  currency: 'EUR',
  at: '2024-03-15T23:59:59.999Z',
};

async function readFile(file: string, options: ReadOptions): Promise<Found> {
  const plan = await planImport([file], options);
  const records = { orders: [], tickets: [], refunds: [], outcomes: [] };
  const found: Found = { ...plan, ...records, bad: [], remarks: [] };
  for (const table of plan.tables) {
    for await (const finding of readRecords(table, ticketWords(options))) {
      if (finding instanceof BadRow) found.bad.push(`${finding.line}: ${finding.message}`);
      else if ('remark' in finding) found.remarks.push(finding.remark);
      else found[finding.kind].push(finding.record);
    }
  }
  return found;
}

export async function read(
  content: string | string[] | Uint8Array,
  flags: Partial<ReadOptions> = {},
): Promise<Found> {
  const folder = await mkdtemp(path.join(tmpdir(), 'makegood-import-'));
  try {
    const file = path.join(folder, 'export');
    await writeFile(file, Array.isArray(content) ? content.join('\n') : content);
    return await readFile(file, { orderPrefix: 'ORD', orderPattern: '\\d{3,12}', ...flags });
  } finally {
    await rm(folder, { recursive: true });
  }
}
