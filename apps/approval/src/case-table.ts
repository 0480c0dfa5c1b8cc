import type { ApprovalsQuery } from '@makegood/contracts';
import type { CaseTable, Sql } from '@makegood/messaging';
import type { ApprovalCase, Gate } from './proposal.js';

export const caseTable: CaseTable<ApprovalCase> = {
  async load(sql, ids) {
    const rows = await sql.query<{ state: Omit<ApprovalCase, 'gates'>; gates: Gate[] | null }>(
      `SELECT state, (SELECT jsonb_agg(gate ORDER BY position) FROM gates
                       WHERE case_id = cases.id) AS gates
         FROM cases WHERE id = ANY ($1)`,
      [ids],
    );
    return rows.map(({ state, gates }) => ({ ...state, gates: gates ?? [] }));
  },

  async save(sql, cases) {
    await sql.query(
      `INSERT INTO cases (id, shop_id, phase, state)
       SELECT (state->>'id')::uuid, state->>'shopId', state->'proposal'->>'phase', state
         FROM jsonb_array_elements($1) AS state
           ON CONFLICT (id) DO UPDATE SET phase = excluded.phase, state = excluded.state`,
      [JSON.stringify(cases.map(({ gates: _gates, ...state }) => state))],
    );
    const gates = cases.flatMap(({ shopId, id: caseId, gates }) =>
      gates.map((gate) => ({ shopId, caseId, gate })),
    );
    if (gates.length === 0) return;
    await sql.query(
      `INSERT INTO gates (id, shop_id, case_id, kind, correlation_key, status, deadline, gate)
       SELECT (gate->>'id')::uuid, "shopId", "caseId", gate->>'kind', gate->>'correlationKey',
              gate->>'status', (gate->>'deadline')::timestamptz, gate
         FROM jsonb_to_recordset($1) AS _ ("shopId" text, "caseId" uuid, gate jsonb)
           ON CONFLICT (id) DO UPDATE SET status = excluded.status, gate = excluded.gate`,
      [JSON.stringify(gates)],
    );
  },
};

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

/** Oldest first, and one row more than the limit. */
export function listReviews(
  sql: Sql,
  shopId: string,
  { status, caseId, limit, after }: ApprovalsQuery & { after: number },
): Promise<ReviewRow[]> {
  return sql.query<ReviewRow>(
    `SELECT position, case_id AS "caseId", gate FROM gates
      WHERE shop_id = $1 AND kind = 'review' AND status = $2 AND position > $3
        AND ($4::uuid IS NULL OR case_id = $4)
      ORDER BY position LIMIT $5`,
    [shopId, status, after, caseId ?? null, limit + 1],
  );
}

export function heldProposals(
  sql: Sql,
  shopId: string,
): Promise<{ caseId: string; revision: number; round: number }[]> {
  return sql.query(
    `SELECT id AS "caseId", state->'proposal'->'revision' AS revision,
            state->'proposal'->'round' AS round
       FROM cases WHERE shop_id = $1 AND phase = 'held'`,
    [shopId],
  );
}
