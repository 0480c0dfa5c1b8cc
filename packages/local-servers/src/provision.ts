import { createHash, randomBytes } from 'node:crypto';
import { databaseSchemaOf, queueDatabaseSchema, serviceNames } from '@makegood/contracts';
import pg from 'pg';
import { SetupError } from './setup.js';
import { provisionTrail } from './trail-schema.js';

export const databaseRoles = [...serviceNames, 'queue'] as const;
export type DatabaseRole = (typeof databaseRoles)[number];
export type PerRole = Record<DatabaseRole, string>;

const { escapeIdentifier, escapeLiteral } = pg;

function perRole(valueOf: (role: DatabaseRole) => string): PerRole {
  return Object.fromEntries(databaseRoles.map((role) => [role, valueOf(role)])) as PerRole;
}

export function newDatabasePasswords(): PerRole {
  return perRole(() => randomBytes(24).toString('hex'));
}

function schemaOf(role: DatabaseRole): string {
  return role === 'queue' ? queueDatabaseSchema : databaseSchemaOf(role);
}

/** Roles belong to the whole server, so each database has its own. Names end at 63 bytes. */
function roleName(database: string, role: DatabaseRole | 'trail'): string {
  const prefix = /^[a-z][a-z0-9_]{0,39}$/.test(database)
    ? database
    : `makegood_${createHash('sha256').update(database).digest('hex').slice(0, 12)}`;
  return `${prefix}_${role.replaceAll('-', '_')}`;
}

function databaseOf(adminUrl: string): string {
  const url = URL.canParse(adminUrl) ? new URL(adminUrl) : undefined;
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || !url.hostname || url.pathname.length < 2) {
    throw new SetupError('The database URL must look like postgres://USER:PASSWORD@HOST/DATABASE.');
  }
  return decodeURI(url.pathname.slice(1));
}

/** Each keeps the host and the options of the admin's URL, such as `sslmode`. */
export function roleUrls(adminUrl: string, passwords: PerRole): PerRole {
  const database = databaseOf(adminUrl);
  return perRole((role) => {
    const url = new URL(adminUrl);
    url.username = roleName(database, role);
    url.password = encodeURIComponent(passwords[role]);
    // In the query they would win, and sign the service in as the admin.
    url.searchParams.delete('user');
    url.searchParams.delete('password');
    return url.href;
  });
}

async function ensureRole(admin: pg.Client, name: string, signIn: string): Promise<void> {
  const role = escapeIdentifier(name);
  const existing = await admin.query('SELECT FROM pg_roles WHERE rolname = $1', [name]);
  await admin.query(`${existing.rowCount === 0 ? 'CREATE' : 'ALTER'} ROLE ${role} ${signIn}`);

  // An admin who is no superuser can give a schema only to a role that they are a member of.
  const member = await admin.query("SELECT WHERE pg_has_role($1, 'USAGE')", [name]);
  if (member.rowCount === 0) await admin.query(`GRANT ${role} TO CURRENT_USER`);
}

async function provisionRole(
  admin: pg.Client,
  database: string,
  role: DatabaseRole,
  password: string,
): Promise<void> {
  const name = roleName(database, role);
  const owner = escapeIdentifier(name);
  const schema = escapeIdentifier(schemaOf(role));
  // BullMQ's migrator says CREATE SCHEMA IF NOT EXISTS, which needs CREATE even when it exists.
  const rights = role === 'queue' ? 'CONNECT, CREATE' : 'CONNECT';

  await ensureRole(admin, name, `LOGIN PASSWORD ${escapeLiteral(password)}`);
  await admin.query(`
    GRANT ${rights} ON DATABASE ${escapeIdentifier(database)} TO ${owner};
    CREATE SCHEMA IF NOT EXISTS ${schema} AUTHORIZATION ${owner};
    ALTER SCHEMA ${schema} OWNER TO ${owner};
    REVOKE ALL ON SCHEMA ${schema} FROM PUBLIC;
    ALTER ROLE ${owner} SET search_path = ${schema}`);
}

/** A REVOKE by someone who does not own the schema only warns, so the result is checked. */
async function requireIsolation(admin: pg.Client, database: string): Promise<void> {
  const { rows } = await admin.query<{ role: string; schema: string }>(
    `SELECT own.role, nspname AS schema
       FROM unnest($1::text[], $2::text[]) AS own (role, schema)
       JOIN pg_namespace ON nspname <> own.schema AND (nspname = ANY ($2) OR nspname = 'public'
                                                       OR nspname = 'trail' AND own.schema <> 'audit')
      WHERE has_schema_privilege(own.role, pg_namespace.oid, 'USAGE, CREATE')`,
    [databaseRoles.map((role) => roleName(database, role)), databaseRoles.map(schemaOf)],
  );
  const [leak] = rows;
  if (!leak) return;
  throw new SetupError(
    `The role ${leak.role} can use the schema ${leak.schema}; have its owner run: ` +
      `REVOKE ALL ON SCHEMA ${leak.schema} FROM PUBLIC, ${leak.role}`,
  );
}

/**
 * Gives each service, and the queue, a role that owns one schema and can use no other. Audit may
 * also read the trail and add to it. Safe to repeat, also at the same time. The admin needs
 * CREATEROLE and to own the database.
 */
export async function provisionDatabase(
  adminUrl: string,
  passwords: PerRole = newDatabasePasswords(),
): Promise<PerRole> {
  const database = databaseOf(adminUrl);
  const admin = new pg.Client({ connectionString: adminUrl, connectionTimeoutMillis: 15_000 });
  admin.on('error', () => undefined);
  try {
    await admin.connect();
    await admin.query("BEGIN; SELECT pg_advisory_xact_lock(hashtext('makegood provision'))");
    const open = await admin.query("SELECT FROM pg_namespace WHERE nspname = 'public'");
    if (open.rowCount) await admin.query('REVOKE ALL ON SCHEMA public FROM PUBLIC');
    for (const role of databaseRoles) await provisionRole(admin, database, role, passwords[role]);
    await ensureRole(admin, roleName(database, 'trail'), 'NOLOGIN');
    await provisionTrail(admin, roleName(database, 'trail'), roleName(database, 'audit'));
    await requireIsolation(admin, database);
    await admin.query('COMMIT');
  } catch (error) {
    if (error instanceof SetupError) throw error;
    const { message, code } = error as Error & { code?: string };
    const advice = code === '42501' ? ' (the user needs CREATEROLE and must own the database)' : '';
    const place = `${database} at ${new URL(adminUrl).host}`;
    throw new SetupError(`The database ${place} could not be set up: ${message || code}${advice}.`);
  } finally {
    await admin.end();
  }
  return roleUrls(adminUrl, passwords);
}
