import type { CaseTable, Sql } from '@makegood/messaging';
import { amountAt, type ApprovalCase, type Gate } from '@makegood/proposal';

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
      gates.map((gate) => ({ shopId, caseId, gate, amount: amountAt(gate) })),
    );
    if (gates.length === 0) return;
    await sql.query(
      `INSERT INTO gates (id, shop_id, case_id, kind, correlation_key, status, deadline, gate,
                          order_id, currency, amount_minor, rules, escalated, claimed_by, claimed_until)
       SELECT (gate->>'id')::uuid, "shopId", "caseId", gate->>'kind', gate->>'correlationKey',
              gate->>'status', (gate->>'deadline')::timestamptz, gate,
              gate->>'orderId', gate->>'currency', amount,
              ARRAY(SELECT rule->>'id' FROM jsonb_array_elements(gate->'decision'->'rules') AS rule),
              (gate->'escalated')::boolean,
              gate->'claim'->>'reviewer', (gate->'claim'->>'until')::timestamptz
         FROM jsonb_to_recordset($1) AS _ ("shopId" text, "caseId" uuid, gate jsonb, amount bigint)
           ON CONFLICT (id) DO UPDATE
          SET status = excluded.status, gate = excluded.gate, amount_minor = excluded.amount_minor,
              escalated = excluded.escalated, claimed_by = excluded.claimed_by,
              claimed_until = excluded.claimed_until`,
      [JSON.stringify(gates)],
    );
  },
};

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
