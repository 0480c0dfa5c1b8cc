import type { ApprovalsQuery } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import type { Gate } from '@makegood/proposal';
import { Refusal } from '@makegood/service';

const maxCounted = 1000;

export interface ReviewRow {
  position: number;
  caseId: string;
  gate: Gate;
}

export async function findReview(
  sql: Sql,
  shopId: string,
  id: string,
): Promise<ReviewRow | undefined> {
  const [row] = await sql.query<ReviewRow>(
    `SELECT position, case_id AS "caseId", gate FROM gates
      WHERE shop_id = $1 AND id = $2 AND kind = 'review'`,
    [shopId, id],
  );
  return row;
}

export function cursorOf({ gate, position }: ReviewRow): string {
  return `${Date.parse(gate.deadline)}-${position}`;
}

function parseCursor(cursor = '0-0'): [Date, number] {
  const match = /^(\d{1,14})-(\d{1,15})$/.exec(cursor);
  if (!match) throw new Refusal(400, 'cursor: must be the nextCursor of an earlier page');
  return [new Date(Number(match[1])), Number(match[2])];
}

/** Earliest deadline first, and one row more than the limit. */
export function listReviews(
  sql: Sql,
  caller: { shopId: string; id: string },
  query: ApprovalsQuery,
): Promise<ReviewRow[]> {
  return sql.query<ReviewRow>(
    `SELECT position, case_id AS "caseId", gate FROM gates
      WHERE shop_id = $1 AND kind = 'review' AND status = $2 AND (deadline, position) > ($3, $4)
        AND ($5::uuid IS NULL OR case_id = $5)
        AND ($6::text IS NULL OR order_id = $6)
        AND ($7::text IS NULL OR currency = $7)
        AND ($8::bigint IS NULL OR amount_minor >= $8)
        AND ($9::bigint IS NULL OR amount_minor <= $9)
        AND ($10::text IS NULL OR rules @> ARRAY[$10])
        AND ($11::boolean IS NULL OR escalated = $11)
        AND ($12::text IS NULL OR (claimed_by = $12 AND claimed_until > now()))
        AND (NOT $13 OR claimed_until IS NULL OR claimed_until <= now())
      ORDER BY deadline, position LIMIT $14`,
    [
      caller.shopId,
      query.status,
      ...parseCursor(query.cursor),
      query.caseId ?? null,
      query.orderId ?? null,
      query.currency ?? null,
      query.minAmountMinor ?? null,
      query.maxAmountMinor ?? null,
      query.rule ?? null,
      query.escalated ?? null,
      query.claimed === 'me' ? caller.id : null,
      query.claimed === 'nobody',
      query.limit + 1,
    ],
  );
}

export async function countPending(sql: Sql, shopId: string): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    `SELECT count(*) FROM (
       SELECT FROM gates WHERE shop_id = $1 AND kind = 'review' AND status = 'pending' LIMIT $2
     ) AS pending`,
    [shopId, maxCounted],
  );
  return row?.count ?? 0;
}
