import type { ServiceName } from '@makegood/contracts';
import type { Sql } from './database.js';
import type { Message } from './message.js';

/** Longer than Kafka keeps an event, so a consumer that starts over repeats nothing. */
const retentionDays = 30;

export function isOwnJob(service: ServiceName, message: Message): boolean {
  return message.kind === 'job' && message.source === service;
}

/**
 * Marks messages as handled, and returns the ids of those that had not been. A service's own job
 * counts while its outbox row exists, so a timer that was cancelled or replaced does nothing.
 * An event also settles the job that caused it, which is then no longer sent again.
 */
export async function settle(
  sql: Sql,
  service: ServiceName,
  messages: Message[],
): Promise<Set<string>> {
  if (messages.length === 0) return new Set();
  const foreign = messages.filter((message) => !isOwnJob(service, message));
  const causes = messages.flatMap(({ kind, causationId }) =>
    kind === 'event' && causationId ? [causationId] : [],
  );
  const fresh = await sql.query<{ id: string }>(
    `WITH finished AS (
       DELETE FROM outbox
        WHERE kind = 'job' AND id = ANY ($2::uuid[] || $3::uuid[])
          AND id = ANY (CASE WHEN worker = $1 THEN $2::uuid[] ELSE $3::uuid[] END)
       RETURNING id
     ), first_seen AS (
       INSERT INTO inbox (id, shop_id) SELECT * FROM unnest($4::uuid[], $5::text[])
       ON CONFLICT DO NOTHING RETURNING id
     )
     SELECT id FROM first_seen UNION ALL SELECT id FROM finished WHERE id <> ALL ($4::uuid[])`,
    [
      service,
      messages.map(({ id }) => id),
      causes,
      foreign.map(({ id }) => id),
      foreign.map(({ shopId }) => shopId),
    ],
  );
  return new Set(fresh.map(({ id }) => id));
}

export async function pruneInbox(
  sql: Sql,
  rowsAtOnce = 10_000,
  signal?: AbortSignal,
): Promise<void> {
  while (!signal?.aborted) {
    const pruned = await sql.query(
      `DELETE FROM inbox WHERE id IN (
         SELECT id FROM inbox WHERE handled_at < now() - $1 * interval '1 day' LIMIT $2)
       RETURNING true`,
      [retentionDays, rowsAtOnce],
    );
    if (pruned.length < rowsAtOnce) return;
  }
}
