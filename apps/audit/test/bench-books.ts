// Times the overview and a month-end file over 100,000 synthetic refunded cases of one month.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { monthEndQuerySchema, overviewQuerySchema } from '@makegood/contracts';
import { provisionDatabase, startPostgres } from '@makegood/local-servers';
import { Database, messagingMigrations } from '@makegood/messaging';
import { monthEndCsv } from '../src/finance/month-end-csv.js';
import { monthOf } from '../src/finance/month.js';
import { migrations } from '../src/migrations.js';
import { overviewOf } from '../src/overview/overview-figures.js';
import { stepsOf } from '../src/overview/steps.js';
import { record } from './recording.js';
import { refundedCase } from './told-case.js';

const cases = 100_000;
const atOnce = 500;
const start = Date.parse('2025-11-01T00:00Z');
const gapMs = 25_000;

async function fill(database: Database): Promise<void> {
  for (let first = 0; first < cases; first += atOnce) {
    const events = Array.from({ length: atOnce }, (_, index) => {
      const openedMs = start + (first + index) * gapMs;
      const paidMs = openedMs + 1 + ((index * 7919) % 600_000);
      const order = { currency: index % 5 === 0 ? 'EUR' : 'USD' };
      return refundedCase('bench', new Date(openedMs).toJSON(), new Date(paidMs).toJSON(), order)
        .events;
    });
    await record(database, events.flat());
  }
  await database.query('ANALYZE records, case_figures, refund_entries');
}

async function timed(name: string, work: () => Promise<string>): Promise<void> {
  const began = performance.now();
  const result = await work();
  process.stdout.write(`${name}: ${result} in ${Math.round(performance.now() - began)} ms\n`);
}

async function measure(database: Database): Promise<void> {
  const steps = stepsOf(overviewQuerySchema.parse({ last: '2025-11-30' }), new Date())!;
  for (let run = 0; run < 5; run += 1) {
    await timed(
      'Overview',
      async () => `${(await overviewOf(database, 'bench', steps)).period.cases} cases`,
    );
  }
  const query = monthEndQuerySchema.parse({ month: '2025-11' });
  const monthEnd = { ...query, ...monthOf(query, new Date()), shopId: 'bench', names: new Map() };
  await timed('Month-end', async () => {
    let lines = 0;
    for await (const text of monthEndCsv(database, monthEnd)) lines += text.split('\n').length - 1;
    return `${lines} lines`;
  });
}

const dataDir = mkdtempSync(path.join(tmpdir(), 'makegood-books-'));
const postgres = await startPostgres({ dataDir });
try {
  const { audit: url } = await provisionDatabase(postgres.url);
  const all = [...messagingMigrations, ...migrations];
  const database = await Database.open({ url, schema: 'audit', migrations: all });
  await fill(database);
  await measure(database);
  await database.close();
} finally {
  await postgres.stop();
  rmSync(dataDir, { recursive: true });
}
