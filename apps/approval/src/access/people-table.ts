import type { Person, Principal } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';

export interface StoredPerson extends Omit<Person, 'hasPassword'> {
  shopId: string;
  passwordHash: string | null;
  /** The identity provider's id for them, kept from their first single sign-on. */
  ssoSubject: string | null;
}

const columns = `id, shop_id AS "shopId", email, name, role, senior, limits, disabled,
  slack_user_id AS "slackUserId", password_hash AS "passwordHash", sso_subject AS "ssoSubject",
  created_at AS "createdAt"`;

export function viewOfPerson(person: StoredPerson): Person {
  const { shopId: _shopId, ssoSubject: _ssoSubject, passwordHash, ...shown } = person;
  return { ...shown, hasPassword: passwordHash !== null };
}

export function principalOf(person: StoredPerson, via: Principal['via']): Principal {
  const { shopId, id, name, role, email, senior, limits } = person;
  return { shopId, id, name, role, email, senior: senior || role === 'admin', limits, via };
}

/** Each key that is given has to match. Oldest first. */
export function findPeople(
  sql: Sql,
  keys: Partial<Record<'shopId' | 'id' | 'email' | 'slackUserId', string>>,
): Promise<StoredPerson[]> {
  return sql.query(
    `SELECT ${columns} FROM people
      WHERE ($1::text IS NULL OR shop_id = $1) AND ($2::uuid IS NULL OR id = $2)
        AND ($3::text IS NULL OR email = $3) AND ($4::text IS NULL OR slack_user_id = $4)
      ORDER BY created_at, id`,
    [keys.shopId ?? null, keys.id ?? null, keys.email ?? null, keys.slackUserId ?? null],
  );
}

/** Leaves the password and the identity provider's id alone, which only their owner sets. */
export async function savePerson(sql: Sql, person: StoredPerson): Promise<void> {
  const { id, shopId, email, name, role, senior, limits, disabled, slackUserId } = person;
  await sql.query(
    `INSERT INTO people (id, shop_id, email, name, role, senior, limits, disabled, slack_user_id, created_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
         ON CONFLICT (id) DO UPDATE
        SET name = $4, role = $5, senior = $6, limits = $7, disabled = $8, slack_user_id = $9`,
    [id, shopId, email, name, role, senior, limits, disabled, slackUserId, person.createdAt],
  );
}
