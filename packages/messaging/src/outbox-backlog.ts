import type { Sql } from './database.js';
import type { OutboxKind } from './outbox.js';
import { maxLeaseMs } from './relay.js';

export interface OutboxBacklog {
  kind: OutboxKind;
  rows: number;
  oldestSeconds: number;
}

const kinds: OutboxKind[] = ['event', 'job', 'record'];

/**
 * What is due and has not left the outbox. A timer or a retry counts from when it falls due. Only
 * rows within a lease or so of now can be due, so the index spares reading all the distant timers.
 */
export function readOutboxBacklog(sql: Sql): Promise<OutboxBacklog[]> {
  return sql.query<OutboxBacklog>(
    `SELECT kinds.kind, backlog.* FROM unnest($1::text[]) AS kinds (kind), LATERAL (
       SELECT count(*) AS rows,
              coalesce(extract(epoch FROM now() - min(coalesce(due_at, dispatch_at))), 0)::float8
                AS "oldestSeconds"
         FROM outbox
        WHERE outbox.kind = kinds.kind AND coalesce(due_at, dispatch_at) <= now()
          AND dispatch_at <= now() + $2 * interval '1 ms'
     ) AS backlog`,
    [kinds, 2 * maxLeaseMs],
  );
}
