// API keys, sessions and sign-in links. Each is random, stored as a hash, and has an owner.
import { randomBytes, randomUUID } from 'node:crypto';
import type { ApiKey, Principal, Role, SignInLink } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import { credentialPrefixes, sha256, type Shops } from '@makegood/service';
import { findPeople, principalOf } from './people-table.js';

/** A person, or the holder of a token in the shops file, whose removal there ends all that they own. */
export interface Owner {
  shopId: string;
  personId: string | null;
  tokenHash: string | null;
}

export interface Credential extends Owner {
  id: string;
  kind: keyof typeof credentialPrefixes;
  /** For a key. */
  details: Pick<ApiKey, 'name' | 'role' | 'hint' | 'ownerName'> | null;
  /** For a session: it began with a link, so it may set a password without the current one. */
  fromLink: boolean;
  createdAt: string;
  revokedAt: string | null;
}

export const sessionHours = 12;
const linkHours = 72;

const columns = `id, kind, shop_id AS "shopId", person_id AS "personId", token_hash AS "tokenHash",
  details, from_link AS "fromLink", created_at AS "createdAt", revoked_at AS "revokedAt"`;
const isLive = 'revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())';

export function newSecret(kind: Credential['kind']): string {
  return credentialPrefixes[kind] + randomBytes(32).toString('base64url');
}

function inHours(hours: number): string {
  return new Date(Date.now() + hours * 3_600_000).toISOString();
}

export async function store(
  sql: Sql,
  secret: string,
  fresh: Owner & Pick<Credential, 'kind'> & Partial<Pick<Credential, 'details' | 'fromLink'>>,
  expiresAt: string | null = null,
): Promise<Credential> {
  const { kind, shopId, personId, tokenHash, details = null, fromLink = false } = fresh;
  const id = randomUUID();
  const createdAt = new Date().toISOString();
  await sql.query('DELETE FROM credentials WHERE expires_at < now()');
  await sql.query(
    `INSERT INTO credentials
       (id, sha256, kind, shop_id, person_id, token_hash, details, from_link, created_at, expires_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
    [
      id,
      sha256(secret),
      kind,
      shopId,
      personId,
      tokenHash,
      details,
      fromLink,
      createdAt,
      expiresAt,
    ],
  );
  return { id, kind, shopId, personId, tokenHash, details, fromLink, createdAt, revokedAt: null };
}

export async function startSession(sql: Sql, owner: Owner, fromLink: boolean): Promise<string> {
  const secret = newSecret('session');
  await store(sql, secret, { ...owner, kind: 'session', fromLink }, inHours(sessionHours));
  return secret;
}

/** The secret is in the fragment, which browsers send to no server and no log. */
export async function issueLink(sql: Sql, owner: Owner): Promise<SignInLink> {
  const secret = newSecret('link');
  const expiresAt = inHours(linkHours);
  await store(sql, secret, { ...owner, kind: 'link' }, expiresAt);
  return { path: `/sign-in#link=${secret}`, expiresAt };
}

export async function findLive(sql: Sql, secret: string): Promise<Credential | undefined> {
  const query = `SELECT ${columns} FROM credentials WHERE sha256 = $1 AND ${isLive}`;
  return (await sql.query<Credential>(query, [sha256(secret)]))[0];
}

/** Of two who use it at once, one gets it. */
export async function useUp(
  sql: Sql,
  kind: 'link' | 'session',
  secret: string,
): Promise<Credential | undefined> {
  const query = `DELETE FROM credentials WHERE sha256 = $1 AND kind = $2 AND ${isLive} RETURNING ${columns}`;
  return (await sql.query<Credential>(query, [sha256(secret), kind]))[0];
}

export async function signOutEverywhere(sql: Sql, personId: string, except = ''): Promise<void> {
  await sql.query(
    `DELETE FROM credentials WHERE person_id = $1 AND kind <> 'key' AND sha256 <> $2`,
    [personId, sha256(except)],
  );
}

/** Newest first. */
export function keysOf(sql: Sql, shopId: string): Promise<Credential[]> {
  return sql.query(
    `SELECT ${columns} FROM credentials WHERE shop_id = $1 AND kind = 'key' ORDER BY created_at DESC`,
    [shopId],
  );
}

export async function ownerBehind(sql: Sql, shops: Shops, owner: Owner): Promise<Principal | null> {
  if (!shops.find(owner.shopId)) return null;
  if (owner.personId === null) {
    const holder = shops.holderOf(owner.tokenHash ?? '');
    return holder?.shopId === owner.shopId ? { ...holder, via: 'session' } : null;
  }
  const [person] = await findPeople(sql, { id: owner.personId });
  return person && !person.disabled ? principalOf(person, 'session') : null;
}

export function mayActAs({ role }: Pick<Principal, 'role'>, wanted: Role): boolean {
  return role === 'admin' || role === wanted;
}

/**
 * A key that can decide acts as its owner, with their limits, so it is never a second person.
 * Any other belongs to the shop, and outlives whoever made it.
 */
export async function principalWith(
  sql: Sql,
  shops: Shops,
  secret: string,
): Promise<Principal | null> {
  const credential = await findLive(sql, secret);
  if (!credential || credential.kind === 'link' || !shops.find(credential.shopId)) return null;
  const { id, shopId, details } = credential;
  if (!details) return ownerBehind(sql, shops, credential);

  const { name, role } = details;
  if (role === 'integration' || role === 'auditor') {
    return { shopId, id, name, role, email: null, senior: false, limits: null, via: 'key' };
  }
  const owner = await ownerBehind(sql, shops, credential);
  return owner && mayActAs(owner, role) ? { ...owner, role, via: 'key' } : null;
}
