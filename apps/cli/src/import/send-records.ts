import { setTimeout as sleep } from 'node:timers/promises';
import { maxRecordsPerBatch, type ImportProgress } from '@makegood/contracts';
import { CommandError } from '../command-error.js';
import { StackError, type StackClient } from '../stack-client.js';
import type { Kind } from './options.js';
import type { PastRecord } from './records/past-record.js';

export interface Destination {
  stack: Pick<StackClient, 'json'>;
  /** The waits before each further try. */
  retryDelaysMs?: number[];
  onRetry?: (cause: string) => void;
}

/** The stack takes 2 MB a body. */
const maxBatchBytes = 1_500_000;
const usualRetryDelaysMs = [500, 1000, 2000, 4000, 8000];
const passingStatuses = new Set([429, 502, 503, 504]);

/** Safe for a batch too, since its records replace those with the same ids. */
async function ask<T>(to: Destination, method: string, path: string, body?: unknown): Promise<T> {
  for (const delayMs of to.retryDelaysMs ?? usualRetryDelaysMs) {
    try {
      return await to.stack.json<T>(method, path, { body });
    } catch (error) {
      const mayPass =
        error instanceof StackError
          ? passingStatuses.has(error.status)
          : error instanceof CommandError;
      if (!mayPass) throw error;
      to.onRetry?.((error as Error).message);
      await sleep(delayMs);
    }
  }
  return to.stack.json<T>(method, path, { body });
}

/** How many of a table's records an unfinished import has taken. A finished one starts again. */
export async function recordsTaken(to: Destination, progressId: string): Promise<number> {
  const progress = await ask<ImportProgress>(to, 'GET', `/v1/history/imports/${progressId}`);
  return progress.finished ? 0 : progress.records;
}

export async function sendRecords(
  to: Destination,
  found: AsyncIterable<PastRecord>,
  { id, taken }: { id: string; taken: number },
): Promise<void> {
  let batch: Partial<Record<Kind, unknown[]>> = {};
  let size = { records: 0, bytes: 0 };
  let records = 0;
  let sending: Promise<unknown> = Promise.resolve();

  // One batch is on its way while the next is read. They go in order, so progress never skips one.
  async function send(finished: boolean): Promise<void> {
    await sending;
    sending = ask(to, 'POST', '/v1/history', { ...batch, progress: { id, records, finished } });
    sending.catch(() => undefined);
    batch = {};
    size = { records: 0, bytes: 0 };
  }

  for await (const { kind, record } of found) {
    if (records >= taken) {
      const bytes = Buffer.byteLength(JSON.stringify(record)) + 1;
      if (size.records === maxRecordsPerBatch || size.bytes + bytes > maxBatchBytes)
        await send(false);
      (batch[kind] ??= []).push(record);
      size = { records: size.records + 1, bytes: size.bytes + bytes };
    }
    records += 1;
  }
  await send(true);
  await sending;
}
