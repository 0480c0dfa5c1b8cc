// The month-end file and the overview on a real Postgres, from events that are dated at will.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { monthEndQuerySchema, overviewQuerySchema } from '@makegood/contracts';
import { provisionDatabase, startPostgres, type LocalPostgres } from '@makegood/local-servers';
import { Committer, Database, messagingMigrations } from '@makegood/messaging';
import { parse } from 'csv-parse/sync';
import { BookBacklog } from '../src/finance/book-backlog.js';
import { RefundEntries1798200000601 } from '../src/finance/migration.js';
import { monthEndCsv } from '../src/finance/month-end-csv.js';
import { monthOf } from '../src/finance/month.js';
import { migrations } from '../src/migrations.js';
import { CaseStates1798200000602 } from '../src/overview/migration.js';
import { overviewOf } from '../src/overview/overview-figures.js';
import { stepsOf } from '../src/overview/steps.js';
import { append, record } from './recording.js';
import { refundedCase, ToldCase } from './told-case.js';

const dataDir = mkdtempSync(path.join(tmpdir(), 'makegood-books-'));
let postgres: LocalPostgres;
let database: Database;

async function recordBackwards(...cases: ToldCase[]): Promise<void> {
  for (const event of cases.flatMap(({ events }) => events).reverse())
    await record(database, [event]);
}

function fileOf(shopId: string, month: string, options: object = {}): Promise<string> {
  const query = monthEndQuerySchema.parse({ month, ...options });
  const names = new Map([['p1', '=Ana "A", Zoë']]);
  return text(monthEndCsv(database, { ...query, ...monthOf(query, new Date()), shopId, names }));
}

async function linesOf(shopId: string, month: string, options?: object): Promise<string[]> {
  const file = await fileOf(shopId, month, options);
  const rows = parse<Record<string, string>>(file, { columns: true, bom: true });
  return rows.map((row) =>
    [row.type, row.date, row.currency, row.amount, row.net, row.tax].join(' '),
  );
}

function overviewFor(shopId: string, query: object) {
  return overviewOf(database, shopId, stepsOf(overviewQuerySchema.parse(query), new Date())!);
}

beforeAll(async () => {
  postgres = await startPostgres({ dataDir });
  const { audit: url } = await provisionDatabase(postgres.url);
  const all = [...messagingMigrations, ...migrations];
  const later: unknown[] = [RefundEntries1798200000601, CaseStates1798200000602];
  const open = (some: typeof all) => Database.open({ url, schema: 'audit', migrations: some });

  database = await open(all.filter((migration) => !later.includes(migration)));
  const old = refundedCase('upgraded', '2025-03-03T10:00Z', '2025-03-03T10:01Z');
  await append(database, old.events);
  await database.query(
    `INSERT INTO case_figures VALUES ('upgraded', $1, $2, $2, $2, $3, true, false, false, false, 0, 0, 0)`,
    [old.id, '2025-03-03T10:00Z', old.events.length],
  );
  await database.close();
  database = await open(all);
}, 120_000);

afterAll(async () => {
  await database.close();
  await postgres.stop();
  rmSync(dataDir, { recursive: true });
});

it('fills both from the records that were there before', async () => {
  await new BookBacklog(new Committer(database, 'audit', () => undefined)).onModuleInit();
  expect(await linesOf('upgraded', '2025-03', { totals: 'false' })).toEqual([
    'refund 2025-03-03 USD 120.00 100.00 20.00',
  ]);
  const { period } = await overviewFor('upgraded', { last: '2025-03-31' });
  expect(period.outcomes).toMatchObject({ refunded: 1, open: 0 });
});

it('leaves a closed month as it was, and reverses in the next', async () => {
  const paid = refundedCase('closing', '2025-10-30T10:00Z', '2025-10-30T10:01Z');
  const slow = new ToldCase('closing').approved('2025-09-02').reported('2025-09-02', 'pending');
  await recordBackwards(paid, slow);
  const october = await fileOf('closing', '2025-10');
  await record(database, paid.reported('2025-11-02', 'failed').events.slice(-1));
  await record(database, slow.reported('2025-11-01', 'succeeded').events.slice(-1));

  expect(await fileOf('closing', '2025-10')).toBe(october);
  expect(await linesOf('closing', '2025-10')).toEqual([
    'refund 2025-10-30 USD 120.00 100.00 20.00',
    'unpaid 2025-09-02 USD 120.00 100.00 20.00',
    'total_refunded 2025-10-31 USD 120.00 100.00 20.00',
    'total_unpaid 2025-10-31 USD 120.00 100.00 20.00',
  ]);
  expect(await linesOf('closing', '2025-11')).toEqual([
    'refund 2025-11-01 USD 120.00 100.00 20.00',
    'reversal 2025-11-02 USD -120.00 -100.00 -20.00',
    'failed 2025-11-02 USD 120.00 100.00 20.00',
    'total_refunded 2025-11-30 USD 0.00 0.00 0.00',
    'total_failed 2025-11-30 USD 120.00 100.00 20.00',
  ]);
  expect(await linesOf('closing', '2025-12')).toEqual([]);
});

it("ends a month at the zone's midnight, and totals each currency in its own digits", async () => {
  await recordBackwards(
    refundedCase('zones', '2025-06-30T10:00Z', '2025-06-30T21:59:59.999Z', { currency: 'JPY' }),
    refundedCase('zones', '2025-06-30T10:00Z', '2025-06-30T22:00Z', { currency: 'KWD' }),
  );
  expect(await linesOf('zones', '2025-06', { timeZone: 'Europe/Berlin' })).toEqual([
    'refund 2025-06-30 JPY 12000 10000 2000',
    'unpaid 2025-06-30 KWD 12.000 10.000 2.000',
    'total_refunded 2025-06-30 JPY 12000 10000 2000',
    'total_unpaid 2025-06-30 KWD 12.000 10.000 2.000',
  ]);
  expect(await linesOf('zones', '2025-07', { timeZone: 'Europe/Berlin' })).toContain(
    'refund 2025-07-01 KWD 12.000 10.000 2.000',
  );
  expect(await linesOf('zones', '2025-07')).toEqual([]);
});

it('names the approver, and keeps names and ids from running as formulas', async () => {
  const told = new ToldCase('texts', { id: '@SUM(A1)' }).approved('2025-05-05', ['p1', 'a-token']);
  await record(database, told.events);
  expect(await fileOf('texts', '2025-05', { separator: 'semicolon' })).toContain(
    `;'@SUM(A1);USD;120,00;100,00;20,00;"'=Ana ""A"", Zoë & a-token";`,
  );
});

it('loses and repeats no row between pages, though all have one time', async () => {
  const payments = Array.from({ length: 600 }, (_, index) => ({
    ...{ id: `pi_${index}`, method: `method_${index}`, capturedMinor: 20 },
  }));
  const cases = [1, 2].map(() => new ToldCase('pages', { payments }).approved('2025-04-04'));
  await record(
    database,
    cases.flatMap(({ events }) => events),
  );
  const lines = await linesOf('pages', '2025-04');
  expect([lines.length, lines.at(-1)]).toEqual([
    1201,
    'total_unpaid 2025-04-30 USD 240.00 200.00 40.00',
  ]);
});

it('counts cases by the day of their opening, and money by the day it moved', async () => {
  const opened = (time: string) => new ToldCase('figures').tell('message.received', time);
  await recordBackwards(
    refundedCase('figures', '2025-08-03T10:00Z', '2025-08-03T10:01Z').reported(
      '2025-08-06',
      'failed',
    ),
    refundedCase('figures', '2025-08-04T10:00Z', '2025-08-04T10:00:02Z'),
    refundedCase('figures', '2025-08-04T23:00Z', '2025-08-05T01:00Z', { currency: 'JPY' }).reviewed(
      '2025-08-05T00:00Z',
      'p1',
    ),
    opened('2025-08-06').tell('case.moved', '2025-08-06', { to: 'escalated' }),
    opened('2025-08-06').approved('2025-08-06').reported('2025-08-06', 'in_doubt'),
  );
  const overview = await overviewFor('figures', { first: '2025-08-04', last: '2025-08-06' });

  expect(overview).toMatchObject({
    period: {
      cases: 4,
      outcomes: { refunded: 2, escalated: 1, open: 1, denied: 0 },
      withoutPerson: 1,
      resolution: { p50Ms: 2000, p95Ms: 7_200_000 },
      refunded: [
        { currency: 'JPY', amountMinor: 12_000, payments: 1 },
        { currency: 'USD', amountMinor: 0, payments: 1 },
      ],
    },
    previous: { cases: 1, refunded: [{ currency: 'USD', amountMinor: 12_000 }] },
    steps: [
      { cases: 2, refunded: [{ currency: 'USD', amountMinor: 12_000 }] },
      { cases: 0, resolution: null, refunded: [{ currency: 'JPY' }] },
      { cases: 2, refunded: [{ currency: 'USD', amountMinor: -12_000 }] },
    ],
    unpaid: { inDoubt: 1, held: 0 },
  });
});
