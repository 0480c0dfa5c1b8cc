import type { CasesQuery } from '@makegood/contracts';
import type { CaseTable, Sql } from '@makegood/messaging';
import type { Case } from './conversation/case.js';

export const caseTable: CaseTable<Case> = {
  async load(sql, ids) {
    const rows = await sql.query<{ record: Case }>('SELECT record FROM cases WHERE id = ANY ($1)', [
      ids,
    ]);
    return rows.map(({ record }) => record);
  },

  async save(sql, cases) {
    await sql.query(
      `INSERT INTO cases (id, shop_id, state, with_person, record)
       SELECT (record->>'id')::uuid, record->>'shopId', record->>'state',
              record->'escalations' <> '[]', record
         FROM jsonb_array_elements($1) AS record
           ON CONFLICT (id) DO UPDATE
          SET state = excluded.state, with_person = excluded.with_person, record = excluded.record`,
      [JSON.stringify(cases)],
    );
  },
};

/** Oldest first, and one row more than the limit. */
export function listCases(
  sql: Sql,
  shopId: string,
  { state, withPerson, limit, after }: CasesQuery & { after: number },
): Promise<{ position: number; record: Case }[]> {
  return sql.query(
    `SELECT position, record FROM cases
      WHERE shop_id = $1 AND position > $2
        AND ($3::text IS NULL OR state = $3) AND ($4::boolean IS NULL OR with_person = $4)
      ORDER BY position LIMIT $5`,
    [shopId, after, state ?? null, withPerson ?? null, limit + 1],
  );
}
