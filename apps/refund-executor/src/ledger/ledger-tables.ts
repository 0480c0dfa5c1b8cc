import { isDeepStrictEqual } from 'node:util';
import type { Sql } from '@makegood/messaging';
import type { Leg } from './leg.js';
import { findRefund, type OrderLedger, type Reading } from './order-ledger.js';
import type { Refund } from './refund.js';

type Row = Record<string, unknown>;

function renameKeys(row: object, rename: (key: string) => string): Row {
  return Object.fromEntries(Object.entries(row).map(([key, value]) => [rename(key), value]));
}

function toColumns(fields: object): Row {
  return renameKeys(fields, (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
}

function toFields<T>(row: Row): T {
  const rename = (key: string): string =>
    key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return renameKeys(row, rename) as T;
}

/** `condition` is SQL written here, never anything that came from outside. */
async function refundsWhere(sql: Sql, condition: string, values: unknown[]): Promise<Refund[]> {
  const rows = await sql.query<Row & { legs: Row[]; lines: Row[] }>(
    `SELECT refunds.*,
            (SELECT coalesce(jsonb_agg(to_jsonb(legs) - 'refund_id' - 'shop_id' ORDER BY payment_id), '[]')
               FROM legs WHERE refund_id = refunds.id) AS legs,
            (SELECT coalesce(jsonb_agg(to_jsonb(line) - 'refund_id' - 'shop_id' ORDER BY line_id), '[]')
               FROM line_reservations AS line WHERE refund_id = refunds.id) AS lines
       FROM refunds WHERE ${condition} ORDER BY created_at, id`,
    values,
  );
  return rows.map((row) => ({
    ...toFields<Refund>(row),
    legs: row.legs.map(toFields<Leg>),
    lines: row.lines.map(toFields<Refund['lines'][number]>),
  }));
}

export function refundsWithLegs(sql: Sql, shopId: string, legIds: string[]): Promise<Refund[]> {
  const condition = 'shop_id = $1 AND id IN (SELECT refund_id FROM legs WHERE id = ANY ($2))';
  return refundsWhere(sql, condition, [shopId, legIds]);
}

export function refundsInDoubt(sql: Sql, shopId: string): Promise<Refund[]> {
  const condition = "id IN (SELECT refund_id FROM legs WHERE shop_id = $1 AND status = 'in_doubt')";
  return refundsWhere(sql, condition, [shopId]);
}

export function refundsOfCases(sql: Sql, shopId: string, caseIds: string[]): Promise<Refund[]> {
  return refundsWhere(sql, 'shop_id = $1 AND case_id = ANY ($2)', [shopId, caseIds]);
}

export function refundsOfOrder(sql: Sql, shopId: string, orderId: string): Promise<Refund[]> {
  return refundsWhere(sql, 'shop_id = $1 AND order_id = $2', [shopId, orderId]);
}

/**
 * `paymentIds` brings in payments that were read before their order was known. `filed` is the
 * ledger without them, so that their joining it is saved and announced like any other change.
 */
export async function loadLedger(
  sql: Sql,
  { shopId, orderId, paymentIds }: { shopId: string; orderId: string; paymentIds: string[] },
): Promise<{ ledger: OrderLedger; filed: OrderLedger }> {
  const refunds = await refundsOfOrder(sql, shopId, orderId);
  const rows = await sql.query<{ reading: Reading; isFiled: boolean }>(
    `SELECT reading, order_id IS NOT NULL AS "isFiled" FROM payment_readings
      WHERE shop_id = $1 AND (order_id = $2 OR payment_id = ANY ($3))`,
    [shopId, orderId, paymentIds],
  );
  const ledger = { shopId, orderId, refunds, readings: rows.map(({ reading }) => reading) };
  const filed = rows.filter(({ isFiled }) => isFiled).map(({ reading }) => reading);
  return { ledger, filed: { ...ledger, readings: filed } };
}

export async function saveReading(
  sql: Sql,
  shopId: string,
  orderId: string | null,
  reading: Reading,
): Promise<void> {
  await sql.query(
    `INSERT INTO payment_readings AS known (shop_id, payment_id, order_id, read_at, reading)
     VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (shop_id, payment_id) DO UPDATE
        SET order_id = coalesce(excluded.order_id, known.order_id),
            read_at = excluded.read_at, reading = excluded.reading
      WHERE known.read_at <= excluded.read_at`,
    [shopId, reading.id, orderId, reading.readAt, JSON.stringify(reading)],
  );
}

/** The names of the table and its columns come from this code, never from outside. */
async function upsert(sql: Sql, table: 'refunds' | 'legs', entries: object[]): Promise<void> {
  const rows = entries.map(toColumns);
  const [first] = rows;
  if (!first) return;
  const updates = Object.keys(first).map((column) => `${column} = excluded.${column}`);
  await sql.query(
    `INSERT INTO ${table} SELECT * FROM jsonb_populate_recordset(NULL::${table}, $1)
         ON CONFLICT (id) DO UPDATE SET ${updates.join(', ')}`,
    [JSON.stringify(rows)],
  );
}

async function saveRefund(sql: Sql, before: Refund | undefined, refund: Refund): Promise<void> {
  const { legs, lines, ...header } = refund;
  const owner = { refundId: refund.id, shopId: refund.shopId };
  await upsert(sql, 'refunds', [header]);

  if (!isDeepStrictEqual(before?.lines, lines)) {
    if (before) await sql.query('DELETE FROM line_reservations WHERE refund_id = $1', [refund.id]);
    await sql.query(
      `INSERT INTO line_reservations
       SELECT * FROM jsonb_populate_recordset(NULL::line_reservations, $1)`,
      [JSON.stringify(lines.map((line) => toColumns({ ...line, ...owner })))],
    );
  }
  const changedLegs = legs.filter((leg) => !before?.legs.includes(leg));
  const ownedLegs = changedLegs.map((leg) => ({ ...leg, ...owner }));
  await upsert(sql, 'legs', ownedLegs);
}

export async function saveLedger(sql: Sql, before: OrderLedger, after: OrderLedger): Promise<void> {
  for (const refund of after.refunds) {
    const earlier = findRefund(before, refund.id);
    if (!isDeepStrictEqual(earlier, refund)) await saveRefund(sql, earlier, refund);
  }
  for (const reading of after.readings) {
    if (before.readings.includes(reading)) continue;
    await saveReading(sql, after.shopId, after.orderId, reading);
  }
}

/** What has left, or may still leave, through refunds first sent since then. */
export async function committedSince(
  sql: Sql,
  { shopId, currency, since }: { shopId: string; currency: string; since: string },
): Promise<number> {
  const [total] = await sql.query<{ minor: number }>(
    `SELECT coalesce(sum(greatest(legs.amount_minor, provider_minor)), 0)::bigint AS minor
       FROM refunds JOIN legs ON refund_id = refunds.id
      WHERE refunds.shop_id = $1 AND currency = $2 AND committed_at >= $3 AND status <> 'failed'`,
    [shopId, currency, since],
  );
  return total?.minor ?? 0;
}
