import {
  erasedText,
  type JobData,
  type Share,
  type SpotCheck,
  type SpotChecksQuery,
} from '@makegood/contracts';
import { isErased, type Sql } from '@makegood/messaging';

export interface StoredSpotCheck extends SpotCheck {
  position: number;
  revision: number;
}

/** Enough to show a rate under 0.5%, and few enough that a good past cannot hide a bad present. */
const countedAnswers = 1000;

/** A rollout's reviews are counted, and not listed. */
const selectListed = `
  SELECT position, id, case_id AS "caseId", revision, status, order_id AS "orderId",
         amount_minor AS "amountMinor", currency, reason, created_at AS "createdAt", answer
    FROM spot_checks WHERE shop_id = $1 AND NOT from_rollout`;

export async function insertSpotCheck(
  sql: Sql,
  { shopId, caseId }: { shopId: string; caseId: string },
  check: JobData<'open-spot-check'>,
): Promise<void> {
  const { id, revision, orderId, amountMinor, currency, reason, agreed } = check;
  const fromRollout = agreed !== undefined;
  const status = agreed ? 'agreed' : 'disagreed';
  await sql.query(
    `INSERT INTO spot_checks (id, shop_id, case_id, revision, order_id, amount_minor, currency,
                              reason, status, from_rollout, answered_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, CASE WHEN $10 THEN now() END)
         ON CONFLICT DO NOTHING`,
    [
      id,
      shopId,
      caseId,
      revision,
      orderId,
      amountMinor,
      currency,
      reason,
      fromRollout ? status : 'pending',
      fromRollout,
    ],
  );
}

export async function findSpotCheck(
  sql: Sql,
  shopId: string,
  id: string,
): Promise<StoredSpotCheck | undefined> {
  return (await sql.query<StoredSpotCheck>(`${selectListed} AND id = $2`, [shopId, id]))[0];
}

/** One row more than the limit. Those that wait come oldest first, and the answered newest first. */
export function listSpotChecks(
  sql: Sql,
  shopId: string,
  { status, caseId, limit, after }: SpotChecksQuery & { after: number },
): Promise<StoredSpotCheck[]> {
  const [beyond, direction] = status === 'pending' ? ['>', 'ASC'] : ['<', 'DESC'];
  return sql.query(
    `${selectListed} AND status = $2 AND ($3::uuid IS NULL OR case_id = $3)
        AND ($4::bigint = 0 OR position ${beyond} $4)
      ORDER BY position ${direction} LIMIT $5`,
    [shopId, status, caseId ?? null, after, limit + 1],
  );
}

/** False when it has been answered before. */
export async function saveAnswer(
  sql: Sql,
  shopId: string,
  { id, caseId, status, answer }: SpotCheck,
): Promise<boolean> {
  const kept = (await isErased(sql, shopId, caseId)) ? { ...answer, reason: erasedText } : answer;
  const saved = await sql.query(
    `UPDATE spot_checks SET status = $2, answer = $3, answered_at = now()
      WHERE id = $1 AND status = 'pending' RETURNING true`,
    [id, status, JSON.stringify(kept)],
  );
  return saved.length > 0;
}

export async function countPendingChecks(sql: Sql, shopId: string): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    `SELECT count(*) FROM spot_checks WHERE shop_id = $1 AND status = 'pending' AND NOT from_rollout`,
    [shopId],
  );
  return row?.count ?? 0;
}

export async function latestDisagreements(sql: Sql, shopId: string): Promise<Share> {
  const [share] = await sql.query<Share>(
    `SELECT count(*) FILTER (WHERE status = 'disagreed') AS count, count(*) AS of
       FROM (SELECT status FROM spot_checks
              WHERE shop_id = $1 AND is_counted AND answered_at IS NOT NULL
              ORDER BY answered_at DESC LIMIT $2) AS latest`,
    [shopId, countedAnswers],
  );
  return share ?? { count: 0, of: 0 };
}

/** The mistakes that stopped automatic approval would otherwise stop it again at the next one. */
export async function startCountingAfresh(sql: Sql, shopId: string): Promise<void> {
  await sql.query('UPDATE spot_checks SET is_counted = false WHERE shop_id = $1 AND is_counted', [
    shopId,
  ]);
}
