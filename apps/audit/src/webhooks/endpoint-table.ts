import type { WebhookEndpoint, WebhookEndpointChange } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';

/** What it takes to send to an endpoint. */
export interface Target {
  shopId: string;
  endpointId: string;
  url: string;
  /** The current one first. */
  encryptedSecrets: string[];
}

/** Of `webhook_endpoints AS endpoint`. */
export const targetColumns = `
  endpoint.shop_id AS "shopId", endpoint.id AS "endpointId", endpoint.url,
  CASE WHEN old_secret_expires_at > now() THEN ARRAY[encrypted_secret, encrypted_old_secret]
       ELSE ARRAY[encrypted_secret] END AS "encryptedSecrets"`;

export async function targetOf(sql: Sql, shopId: string, id: string): Promise<Target | undefined> {
  const [target] = await sql.query<Target>(
    `SELECT ${targetColumns} FROM webhook_endpoints AS endpoint WHERE shop_id = $1 AND id = $2`,
    [shopId, id],
  );
  return target;
}

/** All of a shop's, oldest first, or the one with that id. */
export function endpointsOf(sql: Sql, shopId: string, id?: string): Promise<WebhookEndpoint[]> {
  return sql.query<WebhookEndpoint>(
    `SELECT id, url, types, enabled, gone, created_at AS "createdAt", open.pending, open.failed,
            CASE WHEN old_secret_expires_at > now() THEN old_secret_expires_at END
              AS "oldSecretExpiresAt"
       FROM webhook_endpoints AS endpoint, LATERAL (
              SELECT count(*) FILTER (WHERE status = 'pending') AS pending,
                     count(*) FILTER (WHERE status = 'failed' AND case_id IS NOT NULL) AS failed
                FROM webhook_deliveries WHERE endpoint_id = endpoint.id AND status <> 'delivered'
            ) AS open
      WHERE shop_id = $1 AND ($2::uuid IS NULL OR id = $2)
      ORDER BY created_at, id`,
    [shopId, id],
  );
}

type NewRow = Pick<WebhookEndpoint, 'id' | 'url' | 'types' | 'enabled'> & {
  shopId: string;
  encryptedSecret: string;
};

export async function insertEndpoint(sql: Sql, row: NewRow): Promise<void> {
  await sql.query(
    `INSERT INTO webhook_endpoints (id, shop_id, url, types, enabled, encrypted_secret)
     VALUES ($1, $2, $3, $4, $5, $6)`,
    [row.id, row.shopId, row.url, row.types, row.enabled, row.encryptedSecret],
  );
}

export async function updateEndpoint(
  sql: Sql,
  id: string,
  { url, types, enabled }: WebhookEndpointChange,
): Promise<void> {
  await sql.query(
    `UPDATE webhook_endpoints
        SET url = coalesce($2, url), types = coalesce($3, types), enabled = coalesce($4, enabled),
            gone = gone AND $4 IS NULL
      WHERE id = $1`,
    [id, url, types, enabled],
  );
}

export async function replaceSecret(
  sql: Sql,
  id: string,
  encryptedSecret: string,
  overlapHours: number,
): Promise<void> {
  await sql.query(
    `UPDATE webhook_endpoints
        SET encrypted_secret = $2, encrypted_old_secret = encrypted_secret,
            old_secret_expires_at = now() + $3 * interval '1 hour'
      WHERE id = $1`,
    [id, encryptedSecret, overlapHours],
  );
}

/** False if it was off already, or has been given another URL since the attempt began. */
export async function markGone(sql: Sql, { endpointId, url }: Target): Promise<boolean> {
  const marked = await sql.query(
    `UPDATE webhook_endpoints SET enabled = false, gone = true
      WHERE id = $1 AND url = $2 AND enabled RETURNING true`,
    [endpointId, url],
  );
  return marked.length > 0;
}

export async function deleteEndpoint(sql: Sql, id: string): Promise<void> {
  await sql.query('DELETE FROM webhook_endpoints WHERE id = $1', [id]);
  await sql.query('DELETE FROM webhook_deliveries WHERE endpoint_id = $1', [id]);
}
