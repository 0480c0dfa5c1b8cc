import type { PublicationContent, PublicationSummary, Signature } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';

export type StoredSummary = Omit<PublicationSummary, 'needsSignOff'>;

export interface StoredPublication extends StoredSummary {
  content: PublicationContent;
  authorEmail: string | null;
}

export type NewPublication = Omit<
  StoredPublication,
  'number' | 'status' | 'signedOff' | 'published'
>;

/** One putting in force. A shop's latest is what holds. */
export interface Activation {
  activation: number;
  number: number;
  /** The activation to which a rollback returns. */
  fallsBackTo: number | null;
  /** Intake has it too. */
  isAdopted: boolean;
}

export function publicationsLock(shopId: string): string {
  return `publications/${shopId}`;
}

const summaryColumns = `
  number, note, policy_version AS "policyVersion", based_on AS "basedOn", drafted,
  signed_off AS "signedOff", last.published,
  CASE WHEN last.activation IS NULL THEN 'draft'
       WHEN last.activation = (SELECT max(activation) FROM activations WHERE shop_id = $1) THEN 'in_force'
       ELSE 'retired' END AS status`;

const ofShop = `
  FROM publications LEFT JOIN LATERAL (
    SELECT activation, published FROM activations
     WHERE shop_id = $1 AND number = publications.number ORDER BY activation DESC LIMIT 1
  ) AS last ON true
  WHERE shop_id = $1`;

export async function findPublication(
  sql: Sql,
  shopId: string,
  number: number,
): Promise<StoredPublication | undefined> {
  // One from before there was knowledge pins none.
  const content = `'{"knowledge": []}' || content AS content`;
  const query = `SELECT ${summaryColumns}, ${content}, author_email AS "authorEmail" ${ofShop} AND number = $2`;
  return (await sql.query<StoredPublication>(query, [shopId, number]))[0];
}

/** Newest first, and one row more than the limit. `after` is 0 for the first page. */
export function listPublications(
  sql: Sql,
  shopId: string,
  { after, limit }: { after: number; limit: number },
): Promise<StoredSummary[]> {
  return sql.query(
    `SELECT ${summaryColumns} ${ofShop} AND ($2::bigint = 0 OR number < $2)
      ORDER BY number DESC LIMIT $3`,
    [shopId, after, limit + 1],
  );
}

/** Gives its number. Hold the `publicationsLock`. */
export async function insertPublication(
  sql: Sql,
  shopId: string,
  publication: NewPublication,
): Promise<number> {
  const { content, policyVersion, note, basedOn, drafted, authorEmail } = publication;
  const [inserted] = await sql.query<{ number: number }>(
    `INSERT INTO publications (shop_id, number, content, policy_version, note, based_on, drafted, author_email)
     SELECT $1, coalesce(max(number), 0) + 1, $2, $3, $4, $5, $6, $7 FROM publications WHERE shop_id = $1
     RETURNING number`,
    [
      shopId,
      JSON.stringify(content),
      policyVersion,
      note,
      basedOn,
      JSON.stringify(drafted),
      authorEmail,
    ],
  );
  if (!inserted) throw new Error('An insert gave no row');
  return inserted.number;
}

export async function saveSignOff(
  sql: Sql,
  shopId: string,
  number: number,
  by: Signature,
): Promise<void> {
  await sql.query('UPDATE publications SET signed_off = $3 WHERE shop_id = $1 AND number = $2', [
    shopId,
    number,
    JSON.stringify(by),
  ]);
}

/** By default, the latest. */
export async function findActivation(
  sql: Sql,
  shopId: string,
  activation?: number,
): Promise<Activation | undefined> {
  const [found] = await sql.query<Activation>(
    `SELECT activation, number, falls_back_to AS "fallsBackTo", is_adopted AS "isAdopted"
       FROM activations WHERE shop_id = $1 AND activation <= $2 ORDER BY activation DESC LIMIT 1`,
    [shopId, activation ?? 2 ** 31 - 1],
  );
  return found;
}

export async function insertActivation(
  sql: Sql,
  shopId: string,
  { activation, number, fallsBackTo }: Omit<Activation, 'isAdopted'>,
  by: Signature,
): Promise<void> {
  await sql.query('INSERT INTO activations VALUES ($1, $2, $3, $4, $5)', [
    shopId,
    activation,
    number,
    fallsBackTo,
    JSON.stringify(by),
  ]);
}

export async function markAdopted(sql: Sql, shopId: string, activation: number): Promise<void> {
  await sql.query(
    'UPDATE activations SET is_adopted = true WHERE shop_id = $1 AND activation = $2',
    [shopId, activation],
  );
}

/** Saves what the configuration holds now, and gives what it held at the last start. */
export async function swapConfigured(
  sql: Sql,
  shopId: string,
  content: PublicationContent,
): Promise<PublicationContent | undefined> {
  const [earlier] = await sql.query<{ content: PublicationContent }>(
    `WITH saved AS (
       INSERT INTO configured VALUES ($1, $2) ON CONFLICT (shop_id) DO UPDATE SET content = excluded.content
     )
     SELECT content FROM configured WHERE shop_id = $1`,
    [shopId, JSON.stringify(content)],
  );
  return earlier?.content;
}
