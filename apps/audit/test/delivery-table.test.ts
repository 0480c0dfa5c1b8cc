// The queue of deliveries on real Postgres. Nothing is sent.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it } from '@jest/globals';
import type { WebhookAttempt, WebhookPayload } from '@makegood/contracts';
import { provisionDatabase, startPostgres, type LocalPostgres } from '@makegood/local-servers';
import { Database } from '@makegood/messaging';
import {
  deliveriesOf,
  leaseDue,
  pruneDeliveries,
  queueAgain,
  queueDeliveries,
  recordAttempt,
} from '../src/webhooks/delivery-table.js';
import { insertEndpoint, updateEndpoint } from '../src/webhooks/endpoint-table.js';
import { Webhooks1798200000301 } from '../src/webhooks/migration.js';

const dataDir = mkdtempSync(path.join(tmpdir(), 'makegood-webhooks-'));
let postgres: LocalPostgres;
let database: Database;

beforeAll(async () => {
  postgres = await startPostgres({ dataDir });
  const { audit: url } = await provisionDatabase(postgres.url);
  database = await Database.open({ url, schema: 'audit', migrations: [Webhooks1798200000301] });
}, 120_000);
beforeEach(() => database.query('TRUNCATE webhook_endpoints, webhook_deliveries'));
afterAll(async () => {
  await database.close();
  await postgres.stop();
  rmSync(dataDir, { recursive: true });
});

async function anEndpoint(): Promise<string> {
  const id = randomUUID();
  const settings = { url: 'unused', types: [], enabled: true, encryptedSecret: 'unused' };
  await insertEndpoint(database, { id, shopId: 'demo', ...settings });
  return id;
}

function queue(count: number): Promise<string[]> {
  const payload = () => ({ id: randomUUID(), type: 'case.denied', data: { caseId: randomUUID() } });
  return queueDeliveries(
    database,
    'demo',
    Array.from({ length: count }, payload) as WebhookPayload[],
  );
}

function lease({ busy = new Map<string, number>(), leaseMs = 600_000 } = {}) {
  return leaseDue(database, { perEndpoint: 3, busy, leaseMs });
}

const logOf = async (id: string) => (await deliveriesOf(database, id, { limit: 200 })).items;
const attempt: WebhookAttempt = {
  at: '2026-01-01T00:00:00Z',
  outcome: 'timeout',
  status: null,
  latencyMs: 1,
};

it("gives an endpoint its share, whatever another's backlog", async () => {
  const stuck = await anEndpoint();
  await queue(50);
  const healthy = await anEndpoint();
  await queue(5);
  const leased = await lease({ busy: new Map([[stuck, 3]]) });
  expect(leased.map(({ endpointId }) => endpointId)).toEqual([healthy, healthy, healthy]);
});

it('gives a delivery to one replica at a time', async () => {
  await anEndpoint();
  const queued = await queue(10);
  const leased = (await Promise.all(Array.from({ length: 6 }, () => lease()))).flat();
  expect(leased.map(({ eventId }) => eventId).sort()).toEqual(queued.sort());
});

it('gives it out again when its sender has died, whose late word then decides nothing', async () => {
  const id = await anEndpoint();
  await queue(1);
  const [lapsed] = await lease({ leaseMs: 0 });
  const [current] = await lease();
  await recordAttempt(database, current!, attempt, { status: 'pending', waitMs: 0 });
  await recordAttempt(database, lapsed!, attempt, { status: 'failed', waitMs: null });
  expect(await logOf(id)).toMatchObject([{ status: 'pending', attempts: [attempt, attempt] }]);
  expect(await lease()).toMatchObject([{ failures: 1 }]);
});

it('holds what is pending while an endpoint is off, and queues nothing new', async () => {
  const id = await anEndpoint();
  const [eventId] = await queue(1);
  await updateEndpoint(database, id, { enabled: false });
  expect([await queue(1), await lease()]).toEqual([[], []]);
  await updateEndpoint(database, id, { enabled: true });
  expect(await lease()).toMatchObject([{ eventId }]);
});

it('starts a redelivery afresh, and logs the latest twenty attempts', async () => {
  const id = await anEndpoint();
  await queue(1);
  for (let latencyMs = 1; latencyMs <= 21; latencyMs += 1) {
    const [leased] = await lease();
    expect(leased!.failures).toBe(0);
    await recordAttempt(
      database,
      leased!,
      { ...attempt, latencyMs },
      { status: 'failed', waitMs: null },
    );
    await queueAgain(database, id, { allFailed: true });
  }
  const { attempts } = (await logOf(id))[0]!;
  expect([attempts.length, attempts[0]!.latencyMs]).toEqual([20, 2]);
});

it('prunes what was queued over thirty days ago', async () => {
  const id = await anEndpoint();
  const [kept] = await queue(4);
  await database.query(
    `UPDATE webhook_deliveries
        SET queued_at = now() - interval '1 day' * CASE WHEN event_id = $1 THEN 29 ELSE 31 END`,
    [kept],
  );
  await pruneDeliveries(database, 2);
  expect(await logOf(id)).toMatchObject([{ payload: { id: kept } }]);
});
