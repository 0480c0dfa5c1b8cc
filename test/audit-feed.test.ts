import { createRequire } from 'node:module';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { events, type AuditRecord } from '@makegood/contracts';
import { Ajv } from 'ajv';
import { checkerOf, FeedReader, hashOf } from './support/audit-feed.js';
import { anOrder, aTicket, bodyOf, eventually, runCli, sharedStack } from './support/index.js';

const { api, outlet, sandbox } = sharedStack();
const reader = new FeedReader(api);
let caseIds: string[];

const isPaid = (caseId: string) =>
  reader.records.some(
    ({ subject, type }) => subject === caseId && type === 'makegood.refund.succeeded.v1',
  );

// The reader stays at the end of the trail while several cases are being written to it.
beforeAll(async () => {
  await reader.catchUp();
  const orders = await Promise.all(Array.from({ length: 6 }, () => sandbox.addOrder(anOrder())));
  caseIds = await Promise.all(orders.map((order) => api.sendTicket(aTicket(order))));
  await eventually(() => reader.catchUp(50).then(() => caseIds.every(isPaid)), { everyMs: 10 });
}, 120_000);

describe('the feed', () => {
  it('gives a follower every record once, in the order of the chain', () => {
    const { records } = reader;
    expect(records.map(({ chainposition }) => chainposition)).toEqual(records.map((_, i) => i + 1));
    expect(new Set(records.map(({ id }) => id)).size).toBe(records.length);
    expect(records.map(({ chainprevious }) => chainprevious)).toEqual([
      '0'.repeat(64),
      ...records.slice(0, -1).map(({ chainhash }) => chainhash),
    ]);
    expect(records.filter((record) => hashOf(record) !== record.chainhash)).toEqual([]);
  });

  it("has the events of a case's trace, under the same ids", async () => {
    const traced = (await api.trace(caseIds[0]!)).map(({ id }) => id);
    const fed = (await reader.catchUp()).map(({ id }) => id);
    expect(traced.filter((id) => !fed.includes(id))).toEqual([]);
  });

  it('starts after a chainposition, and says that more follows', async () => {
    const page = await bodyOf(api.request('GET', '/v1/audit/records?cursor=3&limit=2'));
    expect(page).toEqual({
      items: reader.records.slice(3, 5),
      nextCursor: expect.stringMatching(/^5-/),
      resumeCursor: expect.stringMatching(/^5-/),
    });
  });

  it.each([
    ['cursor=soon', 400, /cursor/],
    ['cursor=-1', 400, /cursor/],
    ['cursor=99999999999999999999', 400, /cursor/],
    ['limit=201', 400, /limit/],
    ['cursor=999999999999', 409, /restored/],
    ['cursor=1-0123456789abcdef', 409, /restored/],
  ])('refuses %s', async (query, status, detail) => {
    const { body } = await api.request('GET', `/v1/audit/records?${query}`);
    expect(body).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });

  it("keeps to the caller's shop", async () => {
    const theirs = await new FeedReader(outlet).catchUp();
    expect(theirs.filter(({ shopid }) => shopid !== 'outlet')).toEqual([]);
    const borrowed = await outlet.request('GET', `/v1/audit/records?cursor=${reader.cursor}`);
    expect(borrowed.status).toBe(409);
  });
});

describe('the AsyncAPI document', () => {
  let document: Parameters<typeof checkerOf>[0];
  beforeAll(async () => {
    document = await bodyOf(api.request('GET', '/v1/asyncapi.json', { as: 'nobody' }));
  });

  it("passes AsyncAPI's own schema", () => {
    const official = createRequire(import.meta.url)('@asyncapi/specs/schemas/3.0.0.json');
    // It holds a copy of JSON Schema's own schema, which Ajv would otherwise have twice.
    const options = { strict: false, meta: false, validateSchema: false, validateFormats: false };
    const validate = new Ajv(options).compile(official);
    expect([validate(document), validate.errors]).toEqual([true, null]);
    expect(validate({ ...document, operations: { one: { action: 'shout' } } })).toBe(false);
  });

  it('has every event, and is what the command prints without a stack', async () => {
    expect(Object.keys(document.channels.audit!.messages)).toEqual(Object.keys(events));
    const { namespace } = sharedStack().connection.servers;
    const { stdout } = await runCli(['asyncapi'], { MAKEGOOD_NAMESPACE: namespace });
    expect(JSON.parse(stdout)).toEqual(document);
  });

  it('fits the records of real cases, and no record that has lost a field', () => {
    const check = checkerOf(document, 'audit');
    const records = reader.records.filter(({ subject }) => caseIds.includes(subject));
    expect(records.flatMap((record) => check(record.type, record))).toEqual([]);

    const paid = records.find(({ type }) => type.includes('refund.succeeded')) as AuditRecord;
    expect(check(paid.type, { ...paid, data: {} })).toHaveLength(1);
    expect(check(paid.type, { ...paid, chainhash: undefined })).toHaveLength(1);
  });
});
