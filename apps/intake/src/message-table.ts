import { shortened, type Completion, type StoredMessage } from '@makegood/conversation';
import type { Sql } from '@makegood/messaging';

type CaseKey = { shopId: string; id: string };

const selectMessages = `
  SELECT id, shop_id AS "shopId", case_id AS "caseId", ticket, received_at AS "receivedAt", position
    FROM messages`;

/** Returns the ids of those that were new. An erased case takes none. Hold each `caseLock`. */
export async function insertMessages(sql: Sql, messages: StoredMessage[]): Promise<Set<string>> {
  const inserted = await sql.query<{ id: string }>(
    `INSERT INTO messages (id, shop_id, case_id, ticket, received_at)
     SELECT * FROM jsonb_to_recordset($1)
         AS _ (id uuid, "shopId" text, "caseId" uuid, ticket jsonb, "receivedAt" timestamptz)
      WHERE NOT EXISTS (SELECT FROM erased_cases WHERE shop_id = "shopId" AND subject = "caseId"::text)
         ON CONFLICT DO NOTHING RETURNING id`,
    [JSON.stringify(messages)],
  );
  return new Set(inserted.map(({ id }) => id));
}

export async function isStored(sql: Sql, id: string): Promise<boolean> {
  return (await sql.query('SELECT FROM messages WHERE id = $1', [id])).length > 0;
}

export function messagesWithIds(sql: Sql, ids: string[]): Promise<StoredMessage[]> {
  return sql.query(`${selectMessages} WHERE id = ANY ($1) ORDER BY position`, [ids]);
}

export function messagesOf(
  sql: Sql,
  { shopId, id }: CaseKey,
  { after, limit }: { after: number; limit: number },
): Promise<(StoredMessage & { position: number })[]> {
  return sql.query(
    `${selectMessages} WHERE shop_id = $1 AND case_id = $2 AND position > $3
      ORDER BY position LIMIT $4`,
    [shopId, id, after, limit],
  );
}

/** All but the first `skipped`. A case's messages are stored under its lock, so their order holds. */
export function laterMessages(
  sql: Sql,
  { shopId, id }: CaseKey,
  skipped: number,
): Promise<StoredMessage[]> {
  return sql.query(
    `${selectMessages} WHERE shop_id = $1 AND case_id = $2 ORDER BY position OFFSET $3`,
    [shopId, id, skipped],
  );
}

export async function lastCustomerMessage(
  sql: Sql,
  { shopId, id }: CaseKey,
): Promise<StoredMessage | undefined> {
  const [last] = await sql.query<StoredMessage>(
    `${selectMessages} WHERE shop_id = $1 AND case_id = $2
        AND ticket->>'author' IS DISTINCT FROM 'agent'
      ORDER BY position DESC LIMIT 1`,
    [shopId, id],
  );
  return last;
}

/** `about` is the id of the message that was classified, or of the reply that was drafted. */
export async function recordModelCall(
  sql: Sql,
  { shopId, id }: CaseKey,
  about: string,
  { call, rawOutput }: Completion<unknown>,
): Promise<void> {
  await sql.query(
    'INSERT INTO model_calls (shop_id, case_id, about, call, output) VALUES ($1, $2, $3, $4, $5)',
    [shopId, id, about, JSON.stringify(call), rawOutput && shortened(rawOutput)],
  );
}
