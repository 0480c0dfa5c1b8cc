// An owner can grant itself anything, and a schema's owner can drop the tables in it. So the trail
// lives in a schema of its own, under a role that nobody signs in as, and audit may only add to it.
import pg from 'pg';
import { SetupError } from './setup.js';

const { escapeIdentifier } = pg;

/** The triggers catch an admin's slip. What holds against audit is the grants. */
const tables = `
  CREATE TABLE trail.records (
    shop_id  text NOT NULL,
    position bigint NOT NULL CHECK (position > 0),
    id       uuid NOT NULL UNIQUE,
    subject  text NOT NULL,
    event    text NOT NULL,
    hash     text NOT NULL,
    PRIMARY KEY (shop_id, position)
  );
  CREATE INDEX records_by_subject ON trail.records (shop_id, subject);

  CREATE TABLE trail.checkpoints (
    shop_id    text NOT NULL,
    position   bigint NOT NULL CHECK (position > 0),
    hash       text NOT NULL,
    time       timestamptz NOT NULL,
    public_key text NOT NULL,
    signature  text NOT NULL,
    PRIMARY KEY (shop_id, position)
  );

  CREATE FUNCTION trail.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    RAISE insufficient_privilege USING MESSAGE = 'the trail can only be appended to';
  END $$;
  CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON trail.records
    FOR EACH STATEMENT EXECUTE FUNCTION trail.refuse_change();
  CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON trail.checkpoints
    FOR EACH STATEMENT EXECUTE FUNCTION trail.refuse_change()`;

/** As a restore without owners leaves them. Others are left alone, since the change takes a lock. */
async function takeOwnership(admin: pg.Client, owner: string): Promise<void> {
  const { rows } = await admin.query<{ name: string }>(
    `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'trail' AND tableowner <> $1`,
    [owner],
  );
  const toOwner = `OWNER TO ${escapeIdentifier(owner)}`;
  for (const { name } of rows) {
    await admin.query(`ALTER TABLE trail.${escapeIdentifier(name)} ${toOwner}`);
  }
  await admin.query(`ALTER FUNCTION trail.refuse_change ${toOwner}`);
}

/** A right can also come from another role, which no REVOKE here would reach. */
async function requireAppendOnly(admin: pg.Client, owner: string, writer: string): Promise<void> {
  const { rowCount } = await admin.query(
    `SELECT FROM unnest(ARRAY['trail.records', 'trail.checkpoints']) AS name, pg_roles AS acting
      WHERE pg_has_role($1, acting.oid, 'MEMBER')
        AND (acting.rolname = $2 OR acting.rolsuper OR acting.rolcreaterole
             OR has_table_privilege(acting.oid, name, 'DELETE, TRUNCATE, TRIGGER')
             OR has_any_column_privilege(acting.oid, name, 'UPDATE'))`,
    [writer, owner],
  );
  if (rowCount === 0) return;
  throw new SetupError(
    `The role ${writer} could change the audit trail; ` +
      'take SUPERUSER, CREATEROLE and its membership of other roles from it.',
  );
}

/** The admin has to be a member of `owner`. */
export async function provisionTrail(
  admin: pg.Client,
  ownerName: string,
  writerName: string,
): Promise<void> {
  const [owner, writer] = [escapeIdentifier(ownerName), escapeIdentifier(writerName)];
  await admin.query(`
    CREATE SCHEMA IF NOT EXISTS trail AUTHORIZATION ${owner};
    ALTER SCHEMA trail OWNER TO ${owner}`);
  const absent = await admin.query("SELECT WHERE to_regclass('trail.records') IS NULL");
  if (absent.rowCount) await admin.query(tables);
  await takeOwnership(admin, ownerName);
  await admin.query(`
    REVOKE ALL ON SCHEMA trail FROM PUBLIC, ${writer};
    REVOKE ALL ON trail.records, trail.checkpoints FROM PUBLIC, ${writer};
    GRANT USAGE ON SCHEMA trail TO ${writer};
    GRANT SELECT, INSERT ON trail.records, trail.checkpoints TO ${writer}`);
  await requireAppendOnly(admin, ownerName, writerName);
}
