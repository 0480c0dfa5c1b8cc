// A delivery's row is both its place in the queue and its entry in the log.
import type {
  Page,
  Redelivery,
  WebhookAttempt,
  WebhookDelivery,
  WebhookDeliveryQuery,
  WebhookPayload,
} from '@makegood/contracts';
import { pageOf, type Sql } from '@makegood/messaging';
import { positionOf } from '@makegood/service';
import { targetColumns, type Target } from './endpoint-table.js';
import type { Next } from './retries.js';

const attemptsKept = 20;
const retentionDays = 30;

export interface Leased extends Target {
  eventId: string;
  body: string;
  failures: number;
  lease: string;
}

/** One for each endpoint that wants it. Gives the ids of the events that any did. */
export async function queueDeliveries(
  sql: Sql,
  shopId: string,
  payloads: WebhookPayload[],
): Promise<string[]> {
  if (payloads.length === 0) return [];
  const queued = await sql.query<{ id: string }>(
    `INSERT INTO webhook_deliveries (shop_id, endpoint_id, event_id, case_id, body)
     SELECT $1, endpoint.id, (body->>'id')::uuid, (body->'data'->>'caseId')::uuid, body::text
       FROM json_array_elements($2) WITH ORDINALITY AS _ (body, place), webhook_endpoints AS endpoint
      WHERE shop_id = $1 AND enabled AND (types = '{}' OR body->>'type' = ANY (types))
      ORDER BY place
         ON CONFLICT DO NOTHING
     RETURNING event_id AS id`,
    [shopId, JSON.stringify(payloads)],
  );
  return queued.map(({ id }) => id);
}

export interface Capacity {
  perEndpoint: number;
  /** How many attempts are under way, by endpoint. */
  busy: Map<string, number>;
  /** If its sender dies, a delivery falls due again after this long. */
  leaseMs: number;
}

/** Each endpoint gets its own share, so one with a backlog takes nothing from the others. */
export function leaseDue(sql: Sql, { perEndpoint, busy, leaseMs }: Capacity): Promise<Leased[]> {
  return sql.query<Leased>(
    `WITH due AS MATERIALIZED (
       SELECT ${targetColumns}, oldest.event_id AS "eventId"
         FROM webhook_endpoints AS endpoint, LATERAL (
                SELECT event_id FROM webhook_deliveries
                 WHERE endpoint_id = endpoint.id AND status = 'pending' AND next_attempt_at <= now()
                 ORDER BY next_attempt_at
                 LIMIT $1 - coalesce(($2::jsonb->>endpoint.id::text)::integer, 0)
                   FOR UPDATE SKIP LOCKED
              ) AS oldest
        WHERE enabled
     )
     UPDATE webhook_deliveries
        SET next_attempt_at = now() + $3 * interval '1 ms', lease = gen_random_uuid()
       FROM due WHERE endpoint_id = due."endpointId" AND event_id = due."eventId"
     RETURNING due.*, body, failures, lease`,
    [perEndpoint, JSON.stringify(Object.fromEntries(busy)), leaseMs],
  );
}

/** The attempt is always logged. It decides nothing once the delivery has been queued afresh. */
export async function recordAttempt(
  sql: Sql,
  { endpointId, eventId, lease }: Leased,
  attempt: WebhookAttempt,
  { status, waitMs }: Next,
): Promise<void> {
  await sql.query(
    `UPDATE webhook_deliveries
        SET attempts = CASE WHEN jsonb_array_length(attempts) < $7 THEN attempts
                            ELSE attempts - 0 END || $4::jsonb,
            status = CASE WHEN lease = $3 THEN $5 ELSE status END,
            failures = CASE WHEN lease = $3 AND $5 <> 'delivered' THEN failures + 1 ELSE failures END,
            next_attempt_at = CASE WHEN lease = $3 THEN now() + $6 * interval '1 ms'
                                   ELSE next_attempt_at END
      WHERE endpoint_id = $1 AND event_id = $2`,
    [endpointId, eventId, lease, JSON.stringify(attempt), status, waitMs, attemptsKept],
  );
}

export async function logPing(
  sql: Sql,
  { shopId, endpointId }: Target,
  { payload, status, attempts }: WebhookDelivery,
): Promise<void> {
  await sql.query(
    `INSERT INTO webhook_deliveries
            (shop_id, endpoint_id, event_id, body, status, attempts, next_attempt_at)
     VALUES ($1, $2, $3, $4, $5, $6, NULL)`,
    [shopId, endpointId, payload.id, JSON.stringify(payload), status, JSON.stringify(attempts)],
  );
}

/** With fresh attempts. Gives their number. A failed ping is not worth sending with the rest. */
export async function queueAgain(
  sql: Sql,
  endpointId: string,
  { eventId }: Redelivery,
): Promise<number> {
  const [counted] = await sql.query<{ count: number }>(
    `WITH queued AS (
       UPDATE webhook_deliveries
          SET status = 'pending', failures = 0, lease = NULL, next_attempt_at = now(),
              queued_at = now()
        WHERE endpoint_id = $1
          AND (event_id = $2 OR $2::uuid IS NULL AND status = 'failed' AND case_id IS NOT NULL)
       RETURNING true
     )
     SELECT count(*) FROM queued`,
    [endpointId, eventId],
  );
  return counted?.count ?? 0;
}

/** Newest first. */
export async function deliveriesOf(
  sql: Sql,
  endpointId: string,
  query: WebhookDeliveryQuery,
): Promise<Page<WebhookDelivery>> {
  const rows = await sql.query<WebhookDelivery & { position: number }>(
    `SELECT position, body::json AS payload, status, next_attempt_at AS "nextAttemptAt", attempts
       FROM webhook_deliveries
      WHERE endpoint_id = $1 AND ($2::bigint = 0 OR position < $2)
        AND ($3::text IS NULL OR status = $3) AND ($4::uuid IS NULL OR case_id = $4)
      ORDER BY position DESC LIMIT $5`,
    [endpointId, positionOf(query), query.status, query.caseId, query.limit + 1],
  );
  const { items, nextCursor } = pageOf(rows, query, ({ position }) => String(position));
  return { items: items.map(({ position: _position, ...delivery }) => delivery), nextCursor };
}

export async function pruneDeliveries(sql: Sql, rowsAtOnce = 10_000): Promise<void> {
  let pruned: unknown[];
  do {
    pruned = await sql.query(
      `DELETE FROM webhook_deliveries WHERE (endpoint_id, event_id) IN (
         SELECT endpoint_id, event_id FROM webhook_deliveries
          WHERE queued_at < now() - $1 * interval '1 day' LIMIT $2 FOR UPDATE SKIP LOCKED)
       RETURNING true`,
      [retentionDays, rowsAtOnce],
    );
  } while (pruned.length === rowsAtOnce);
}
