import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import {
  databaseRoles,
  newDatabasePasswords,
  provisionDatabase,
  startPostgres,
  type LocalPostgres,
} from '../src/index.js';

async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

async function expectAppendOnly(auditUrl: string) {
  const id = randomUUID();
  await query(auditUrl, `INSERT INTO trail.records VALUES ('${id}', 1, '${id}', 'shop', '{}', '')`);
  const changes = ['trail.records', 'trail.checkpoints'].flatMap((table) => [
    `UPDATE ${table} SET hash = ''`,
    `DELETE FROM ${table}`,
    `TRUNCATE ${table}`,
    `DROP TABLE ${table}`,
    `ALTER TABLE ${table} DISABLE TRIGGER append_only`,
    `ALTER TABLE ${table} OWNER TO CURRENT_USER`,
    `GRANT ALL ON ${table} TO CURRENT_USER; DELETE FROM ${table}`,
    `CREATE VIEW mine AS SELECT * FROM ${table}; DELETE FROM mine`,
  ]);
  const owner = new URL(auditUrl).username.replace(/audit$/, 'trail');
  changes.push('DROP SCHEMA trail CASCADE', 'DROP FUNCTION trail.refuse_change CASCADE');
  const audit = new pg.Client(auditUrl);
  await audit.connect();
  try {
    for (const change of [...changes, `SET ROLE ${owner}`]) {
      await expect(audit.query(change)).rejects.toThrow(/permission denied|must be owner/);
    }
  } finally {
    await audit.end();
  }
  expect(await query(auditUrl, `SELECT FROM trail.records WHERE id = '${id}'`)).toHaveLength(1);
}

describe('a private Postgres', () => {
  const parent = mkdtempSync(path.join(tmpdir(), 'makegood-servers-'));
  const dataDir = path.join(parent, 'data with a space');
  let postgres: LocalPostgres;

  beforeAll(async () => {
    postgres = await startPostgres({ dataDir });
  }, 300_000);

  afterAll(async () => {
    await postgres.stop();
    rmSync(parent, { recursive: true });
  });

  it('runs under a folder that only its owner can enter, and leaves it so', async () => {
    expect(await query(postgres.url, 'SELECT current_database() AS name')).toEqual([
      { name: 'makegood' },
    ]);
    expect(statSync(parent).mode & 0o777).toBe(0o700);
    expect(statSync(dataDir).mode & 0o777).toBe(0o700);
  });

  it('refuses a wrong password', async () => {
    const url = new URL(postgres.url);
    url.password = 'wrong';
    await expect(query(url.href, 'SELECT 1')).rejects.toThrow(/authentication failed/);
  });

  it("keeps each role out of every other role's schema", async () => {
    const urls = await provisionDatabase(postgres.url);
    await query(urls.approval, 'CREATE TABLE private AS SELECT 1 AS n');

    expect(await query(urls.approval, 'SELECT n FROM approval.private')).toEqual([{ n: 1 }]);
    for (const role of databaseRoles.filter((name) => name !== 'approval')) {
      await expect(query(urls[role], 'SELECT n FROM approval.private')).rejects.toThrow(
        /permission denied/,
      );
    }
  });

  it('can be provisioned twice at once', async () => {
    const passwords = newDatabasePasswords();
    const [first, second] = await Promise.all([
      provisionDatabase(postgres.url, passwords),
      provisionDatabase(postgres.url, passwords),
    ]);
    expect(first).toEqual(second);
    expect(await query(first.intake, 'SELECT current_schema AS name')).toEqual([
      { name: 'intake' },
    ]);
  });

  it('can be provisioned by an owner who is no superuser', async () => {
    await query(postgres.url, "CREATE ROLE tenant LOGIN CREATEROLE PASSWORD 'secret'");
    await query(postgres.url, 'CREATE DATABASE rented OWNER tenant');
    await query(postgres.url.replace(/makegood$/, 'rented'), 'DROP SCHEMA public');

    const urls = await provisionDatabase(
      `postgres://tenant:secret@127.0.0.1:${postgres.port}/rented`,
    );

    expect(await query(urls.audit, 'SELECT current_user AS name')).toEqual([
      { name: 'rented_audit' },
    ]);
    await expectAppendOnly(urls.audit);
    const again = `postgres://tenant:secret@127.0.0.1:${postgres.port}/rented`;
    await expectAppendOnly((await provisionDatabase(again)).audit);
  });

  it('lets audit add to the trail, and do nothing else to it', async () => {
    const urls = await provisionDatabase(postgres.url);
    await expectAppendOnly(urls.audit);
    await expect(query(urls.intake, 'SELECT FROM trail.records')).rejects.toThrow(/denied/);
    await expect(query(postgres.url, 'DELETE FROM trail.records')).rejects.toThrow(/appended to/);
  });

  it('takes back a trail that audit was given, and refuses a right that it cannot', async () => {
    await query(postgres.url, 'ALTER SCHEMA trail OWNER TO makegood_audit');
    await query(postgres.url, 'ALTER TABLE trail.records OWNER TO makegood_audit');
    await query(postgres.url, 'GRANT ALL ON trail.checkpoints TO makegood_audit');
    await expectAppendOnly((await provisionDatabase(postgres.url)).audit);

    await query(postgres.url, 'GRANT pg_write_all_data TO makegood_audit');
    await expect(provisionDatabase(postgres.url)).rejects.toThrow('could change the audit trail');
    await query(postgres.url, 'REVOKE pg_write_all_data FROM makegood_audit');
  });

  it('keeps its rows through a SIGKILL and through a new start', async () => {
    await query(postgres.url, 'CREATE TABLE kept AS SELECT 7 AS n');
    const died = once(postgres, 'died');
    process.kill(postgres.pid, 'SIGKILL');
    await died;

    await postgres.start();
    expect(await query(postgres.url, 'SELECT n FROM kept')).toEqual([{ n: 7 }]);

    await postgres.stop();
    postgres = await startPostgres({ dataDir });
    expect(await query(postgres.url, 'SELECT n FROM kept')).toEqual([{ n: 7 }]);
  });
});
