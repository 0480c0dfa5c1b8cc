import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Sql } from './database.js';
import { pruneInbox } from './inbox.js';
import type { Queues } from './queues.js';

const hourMs = 3_600_000;

/** At once, since a service may never be up for an hour, and then hourly until it is aborted. */
export async function keepPruning(
  { sql, queues, log }: { sql: Sql; queues: Queues; log: Logger },
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    try {
      await pruneInbox(sql, undefined, signal);
      await queues.prune();
    } catch (error) {
      log.warn({ err: error }, 'pruning failed; will try again in an hour');
    }
    await sleep(hourMs, undefined, { signal }).catch(() => undefined);
  }
}
