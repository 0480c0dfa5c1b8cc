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
