// The search and the embedding job on a real Postgres, with a model that is scripted.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import type { DocumentAudience, KnowledgePin } from '@makegood/contracts';
import { provisionDatabase, startPostgres, type LocalPostgres } from '@makegood/local-servers';
import { Database, Messaging, messagingMigrations } from '@makegood/messaging';
import { pino } from 'pino';
import { eventually } from '../../../test/support/eventually.js';
import { answerWith, ScriptedVendor } from '../../../test/support/scripted-vendor.js';
import { EmbedPassages } from '../src/knowledge/embed-passages.js';
import { Embedder } from '../src/knowledge/embedders.js';
import { Knowledge } from '../src/knowledge/knowledge.js';
import { Knowledge1798156800010 } from '../src/knowledge/migration.js';
import { insertPassages, languageOf } from '../src/knowledge/passage-table.js';
import { markIndexed, saveUpload } from '../src/knowledge/version-table.js';

const dataDir = mkdtempSync(path.join(tmpdir(), 'makegood-knowledge-'));
const log = pino({ enabled: false });
const vendor = new ScriptedVendor<{ input: string[]; model: string }>();
let postgres: LocalPostgres;
let database: Database;
let queueUrl: string;

beforeAll(async () => {
  postgres = await startPostgres({ dataDir });
  const urls = await provisionDatabase(postgres.url);
  queueUrl = urls.queue;
  const migrations = [...messagingMigrations, Knowledge1798156800010];
  database = await Database.open({ url: urls.intake, schema: 'intake', migrations });
}, 120_000);

afterAll(async () => {
  vendor.stop();
  await database.close();
  await postgres.stop();
  rmSync(dataDir, { recursive: true });
});

async function add(
  document: string,
  texts: string[],
  {
    shopId = 'pottery',
    version = 1,
    audience = 'customers' as DocumentAudience,
    locale = 'en',
  } = {},
): Promise<KnowledgePin> {
  const key = { shopId, document, version };
  const uploaded = { id: 'a', name: 'a', at: new Date().toISOString() };
  const file = { bytes: Buffer.from('x'), mediaType: 'text/plain', sha256: '' };
  await saveUpload(database, key, { ...file, audience, uploaded });
  const language = await languageOf(database, locale);
  await insertPassages(
    database,
    key,
    language,
    texts.map((text) => ({ heading: null, text })),
  );
  await markIndexed(database, key, { format: 'text', language, passages: texts.length });
  return { document, version };
}

async function found(
  pins: KnowledgePin[],
  query: string,
  { audience = 'staff' as DocumentAudience, byShop = new Map<string, Embedder>() } = {},
): Promise<string[]> {
  const knowledge = new Knowledge(database, { byShop });
  const passages = await knowledge.search('pottery', pins, query, { audience, limit: 3 });
  return passages.map(({ id }) => id);
}

it("searches only the shop's pinned versions, and for a customer only theirs", async () => {
  await add('glaze', ['Glaze, in another shop.', 'Glaze again.'], { shopId: 'other' });
  await add('glaze', ['Glaze, revised.'], { version: 2 });
  const pins = [
    await add('glaze', ['Glaze can craze.']),
    await add('handbook', ['Glaze, for staff.'], { audience: 'staff' }),
  ];
  expect((await found(pins, 'glazes')).sort()).toEqual(['glaze.1.1', 'handbook.1.1']);
  expect(await found(pins, 'glazes', { audience: 'customers' })).toEqual(['glaze.1.1']);
  expect(await found([], 'glazes')).toEqual([]);
});

it('puts a rare word before a common one, and a word before its synonym', async () => {
  const common = Array.from({ length: 5 }, () => 'A refund is a refund, when we refund.');
  const pin = await add('ranks', [...common, 'Vouchers expire.', 'Postage due.', 'Shipping due.']);
  expect((await found([pin], 'Can I have a refund for a voucher?'))[0]).toBe('ranks.1.6');
  expect(await found([pin], 'shipping')).toEqual(['ranks.1.8', 'ranks.1.7']);
});

it("stems in the shop's language, and takes a query's marks for nothing but text", async () => {
  const pins = [
    await add('de', ['Die RÜCKSENDUNGEN sind frei.'], { locale: 'de-AT' }),
    await add('xx', ["O'Brien pays."], { locale: 'tlh' }),
  ];
  expect(await found(pins, 'Rücksendung')).toEqual(['de.1.1']);
  expect(await found(pins, "o’brien\\' & | ! :* (\0")).toEqual(['xx.1.1']);
  expect(await found(pins, 'die ?')).toEqual([]);
});

it("embeds again for another model, and never compares two models' vectors", async () => {
  const pin = await add('seats', ['We collect a sofa.', 'Post a lamp.']);
  const url = await vendor.start();
  // The two models mean opposite things by the same vector.
  vendor.on('input', (body, response) => {
    const isFirstAxis = (text: string) => /sofa|couch/.test(text) === (body.model === 'first');
    const data = body.input.map((text, index) => ({
      index,
      embedding: isFirstAxis(text) ? [2, 1e-30] : [0, 2],
    }));
    answerWith({ data: data.reverse() })(body, response);
  });

  for (const name of ['first', 'second']) {
    const embedder = new Embedder({ url, name, timeoutMs: 10_000 }, undefined, log);
    const byShop = new Map([['pottery', embedder]]);
    expect(await found([pin], 'couch', { byShop })).toEqual([]);

    const messaging = new Messaging({
      ...{ service: 'intake', profile: 'lite', namespace: 'makegood', kafkaBrokers: [] },
      ...{ database, log, queueUrl },
    });
    await new EmbedPassages(messaging, messaging.committer, database, { byShop }).onModuleInit();
    await messaging.start();
    await eventually(async () =>
      expect(await found([pin], 'couch', { byShop })).toEqual(['seats.1.1']),
    ).finally(() => messaging.stop());
  }
});
