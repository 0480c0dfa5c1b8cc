import type { ServiceName } from '@makegood/contracts';
import type { Logger } from 'pino';
import type { Database } from './database.js';
import { RefusedError } from './event-bus.js';
import type { Message } from './message.js';
import type { OutboxKind } from './outbox.js';

const batchSize = 200;
const pauseAfterFailureMs = 1000;
export const maxLeaseMs = 60_000;
/** A timer that is further off than this is left to the poll. */
const nearTimerMs = 10_000;

export interface Dispatch {
  worker: ServiceName | null;
  message: Message;
  failures: number;
}

export interface RelayOptions {
  database: Database;
  log: Logger;
  kind: OutboxKind;
  pollMs: number;
  /** How long a row rests after its first dispatch. It doubles with each further one. */
  leaseMs: number;
  send: (rows: Dispatch[]) => Promise<void>;
}

/**
 * Sends the outbox rows of one kind that are due. An event's row goes once it is published. A
 * job's row stays until the job is settled, and falls due again meanwhile, so the relay is also
 * the sweeper that refills a wiped Redis, and the clock behind every timer.
 */
export class Relay {
  private stopped = false;
  private woken = false;
  private endRest: (() => void) | undefined;
  private loop: Promise<void> | undefined;

  constructor(private readonly options: RelayOptions) {}

  start(): void {
    this.loop = this.run();
  }

  wake(delayMs = 0): void {
    if (delayMs > nearTimerMs) return;
    if (delayMs > 0) {
      setTimeout(() => this.wake(), delayMs + 5).unref();
      return;
    }
    this.woken = true;
    this.endRest?.();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.endRest?.();
    await this.loop;
  }

  private async run(): Promise<void> {
    while (!this.stopped) {
      this.woken = false;
      try {
        const sent = await this.relayDueRows();
        if (sent < batchSize && !this.woken) await this.rest(this.options.pollMs);
      } catch (error) {
        this.options.log.warn({ err: error, kind: this.options.kind }, 'relay failed; will retry');
        await new Promise((resolve) => setTimeout(resolve, pauseAfterFailureMs));
      }
    }
  }

  private rest(durationMs: number): Promise<void> {
    if (this.stopped) return Promise.resolve();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, durationMs);
      this.endRest = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  private async relayDueRows(): Promise<number> {
    const rows = await this.lease();
    if (rows.length > 0) await this.relay(rows);
    return rows.length;
  }

  private async relay(rows: Dispatch[]): Promise<void> {
    const { database, kind, send, log } = this.options;
    const ids = rows.map(({ message }) => message.id);
    try {
      await send(rows);
    } catch (error) {
      if (error instanceof RefusedError) {
        // A row that is refused on its own rests out its lease, and holds up no other.
        if (rows.length === 1) log.error({ err: error, id: ids[0] }, 'the broker refused an event');
        else for (const row of rows) await this.relay([row]);
        return;
      }
      await database.query(
        'UPDATE outbox SET dispatch_at = now(), dispatches = 0 WHERE kind = $1 AND id = ANY ($2)',
        [kind, ids],
      );
      throw error;
    }
    if (kind !== 'job') {
      await database.query('DELETE FROM outbox WHERE kind = $1 AND id = ANY ($2)', [kind, ids]);
    }
  }

  /** A lease rather than a row lock, so that no transaction is open while a broker is called. */
  private lease(): Promise<Dispatch[]> {
    const { database, kind, leaseMs } = this.options;
    return database.query<Dispatch>(
      `WITH due AS (
         SELECT id FROM outbox WHERE kind = $1 AND dispatch_at <= now()
          ORDER BY dispatch_at, position LIMIT $2 FOR UPDATE SKIP LOCKED
       ), leased AS (
         UPDATE outbox
            SET dispatch_at = now() + least($3 * 2 ^ least(dispatches, 10), $4) * interval '1 ms',
                dispatches = dispatches + 1, due_at = coalesce(due_at, dispatch_at)
          WHERE kind = $1 AND id = ANY (ARRAY (SELECT id FROM due))
         RETURNING position, worker, message, failures
       )
       SELECT worker, message, failures FROM leased ORDER BY position`,
      [kind, batchSize, leaseMs, maxLeaseMs],
    );
  }
}
