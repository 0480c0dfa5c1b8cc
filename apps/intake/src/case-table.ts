import type { CasesQuery } from '@makegood/contracts';
import type { Case } from '@makegood/conversation';
import type { CaseTable, Sql } from '@makegood/messaging';

export function searchKey(text: string): string {
  return text.toLowerCase().replace(/^#/, '');
}

/** Until it is erased, a case keeps every key that it has had, so a corrected order number still finds it. */
function searchKeysOf({ id, ticketId, customer, proven, request, refunds }: Case): string[] {
  const refundIds = refunds.flatMap(({ refundId, legs }) => [
    refundId,
    ...legs.map(({ providerRefundId }) => providerRefundId),
  ]);
  const names = [customer, proven].flatMap((person) => [person?.email, person?.customerId]);
  const keys = [id, ticketId, ...names, request?.orderRef, ...refundIds];
  return keys.flatMap((key) => (key ? searchKey(key) : []));
}

export const caseTable: CaseTable<Case> = {
  async load(sql, ids) {
    const rows = await sql.query<{ record: Case }>('SELECT record FROM cases WHERE id = ANY ($1)', [
      ids,
    ]);
    return rows.map(({ record }) => record);
  },

  async save(sql, cases) {
    await sql.query(
      `INSERT INTO cases AS known (id, shop_id, state, with_person, search_keys, publications, record)
       SELECT (record->>'id')::uuid, record->>'shopId', record->>'state',
              record->'escalations' <> '[]', keys,
              ARRAY(SELECT jsonb_array_elements(record->'publications')::integer), record
         FROM jsonb_to_recordset($1) AS _ (record jsonb, keys text[])
           ON CONFLICT (id) DO UPDATE
          SET state = excluded.state, with_person = excluded.with_person, record = excluded.record,
              publications = excluded.publications,
              search_keys = CASE WHEN excluded.record ? 'erasedAt' THEN excluded.search_keys
                WHEN known.search_keys @> excluded.search_keys THEN known.search_keys
                ELSE ARRAY(SELECT DISTINCT unnest(known.search_keys || excluded.search_keys)) END`,
      [JSON.stringify(cases.map((record) => ({ record, keys: searchKeysOf(record) })))],
    );
  },
};

/** One row more than the limit. `after` is 0 for the first page. */
export function listCases(
  sql: Sql,
  shopId: string,
  { state, withPerson, q, publication, order, limit, after }: CasesQuery & { after: number },
): Promise<{ position: number; record: Case }[]> {
  const [beyond, direction] = order === 'newest' ? ['<', 'DESC'] : ['>', 'ASC'];
  // With a key, the few matches are found first. The planner would rather walk the whole shop.
  return sql.query(
    `WITH found AS ${q ? '' : 'NOT'} MATERIALIZED (
       SELECT position, record FROM cases
        WHERE shop_id = $1 AND ($2::bigint = 0 OR position ${beyond} $2)
          AND ($3::text IS NULL OR state = $3) AND ($4::boolean IS NULL OR with_person = $4)
          AND ($5::text IS NULL OR search_keys @> ARRAY[$5])
          AND ($6::integer IS NULL OR publications @> ARRAY[$6])
     )
     SELECT * FROM found ORDER BY position ${direction} LIMIT $7`,
    [
      shopId,
      after,
      state ?? null,
      withPerson ?? null,
      q ? searchKey(q) : null,
      publication ?? null,
      limit + 1,
    ],
  );
}
