import { createHash, createPublicKey, randomUUID, verify } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import type { Checkpoint, FoundRecord, Page } from '@makegood/contracts';
import { anOrder, aTicket, bodyOf, eventually, runCli, sharedStack } from './support/index.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const folder = mkdtempSync(path.join(tmpdir(), 'makegood-evidence-'));
afterAll(() => rmSync(folder, { recursive: true }));

function audit(...args: string[]) {
  const { url, tokens } = stack.connection;
  return runCli(['audit', ...args], { MAKEGOOD_URL: url, MAKEGOOD_TOKEN: tokens.auditor });
}

function search(query: Record<string, string>) {
  const address = `/v1/audit/search?${new URLSearchParams(query).toString()}`;
  return api.request<Page<FoundRecord>>('GET', address, { as: 'auditor' });
}

const idsFound = async (query: Record<string, string>) =>
  (await bodyOf(search(query))).items.map(({ id }) => id);

async function aRefund() {
  const order = await sandbox.addOrder(anOrder());
  const caseId = await api.sendTicket(aTicket(order));
  const paid = await eventually(async () => {
    const trace = await api.trace(caseId);
    const named = (name: string) => trace.find(({ type }) => type.includes(name));
    return (named('refund.decided') && named('refund.succeeded')) ?? false;
  });
  return { orderId: order.id, caseId, paid };
}

let ours: Awaited<ReturnType<typeof aRefund>>;
let theirs: typeof ours;
beforeAll(async () => {
  [ours, theirs] = await Promise.all([aRefund(), aRefund()]);
});

describe('makegood audit', () => {
  it('verifies a stack that is at work, against a saved checkpoint and a pinned key', async () => {
    const file = path.join(folder, 'checkpoint.json');
    expect(await audit('checkpoint', '--out', file)).toMatchObject({ code: 0 });
    const { publicKey } = JSON.parse(readFileSync(file, 'utf8')) as Checkpoint;

    const [result] = await Promise.all([
      audit('verify', '--checkpoint', file, '--public-key', publicKey),
      aRefund(),
    ]);

    expect(result).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/is whole[^]*you pinned[^]*agrees with your checkpoint/),
    });
  });

  it("exports a case's records alone, which verify with no stack until one is dropped", async () => {
    const file = path.join(folder, 'case.jsonl');
    expect(await audit('export', '--case', ours.caseId, '--out', file)).toMatchObject({ code: 0 });
    const text = readFileSync(file, 'utf8');
    expect(text).toContain(ours.paid.id);
    expect(text).not.toMatch(new RegExp(`${theirs.caseId}|${theirs.orderId}\\b`));

    const lines = text.split('\n');
    writeFileSync(file, `\uFEFF${lines.join('\r\n')}`);
    expect(await runCli(['audit', 'verify', file])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('No key was pinned'),
    });

    writeFileSync(file, lines.filter((line) => !line.includes(ours.paid.id)).join('\n'));
    expect(await runCli(['audit', 'verify', file])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('not as it was signed'),
    });
  });

  it('leaves no file for a case that does not exist', async () => {
    const file = path.join(folder, 'none.jsonl');
    expect(await audit('export', '--case', randomUUID(), '--out', file)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('nothing on that case'),
    });
    expect(existsSync(file)).toBe(false);
  });
});

it("a period's bundle can be checked by docs/trail.md alone", async () => {
  const body = { from: ours.paid.time, to: new Date(Date.parse(ours.paid.time) + 1).toISOString() };
  const text = await bodyOf(api.request<string>('POST', '/v1/audit/bundles', { body }));
  const [opening, ...lines] = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { closing } = lines.pop();
  const sha256 = (given: string) => createHash('sha256').update(given).digest('hex');
  const isSigned = (given: string, { publicKey, signature }: Checkpoint) => {
    const key = createPublicKey({
      key: Buffer.from(publicKey, 'base64'),
      format: 'der',
      type: 'spki',
    });
    return verify(null, Buffer.from(given), key, Buffer.from(signature, 'base64'));
  };

  const signatures = new Set<boolean>();
  let { position, hash } = opening.after;
  const said = [
    'demo',
    '',
    body.from,
    body.to,
    position,
    hash,
    opening.time,
    opening.publicKeys.join(),
  ];
  for (const { checkpoint, event } of lines) {
    if (checkpoint) {
      const statement = `makegood-checkpoint-v1\ndemo\n${position}\n${hash}\n${checkpoint.time}`;
      signatures.add(isSigned(statement, checkpoint));
    } else {
      position += 1;
      hash = sha256(`${hash}\n${position}\n${event}`);
    }
    said.push(checkpoint?.signature ?? hash);
  }

  expect([...signatures]).toEqual([true]);
  expect(text).toContain(ours.paid.id);
  expect(opening.after.position).toBeGreaterThan(0);
  expect(lines.at(-1)).toHaveProperty('checkpoint');
  expect(isSigned(`makegood-bundle-v1\n${sha256(`${said.join('\n')}\n`)}`, closing)).toBe(true);
});

describe('the audit search', () => {
  it('finds a record by each of its keys, and by no other', async () => {
    const { caseId, orderId, paid } = ours;
    const type = 'refund.succeeded';
    const justAfter = new Date(Date.parse(paid.time) + 1).toISOString();
    const matching: Record<string, string>[] = [
      { caseId },
      { orderId },
      { requestId: paid.requestId, type: paid.type },
      { caseId, actorId: paid.actor.id, actorKind: paid.actor.kind },
      { caseId, from: paid.time, to: justAfter },
    ];
    for (const query of matching) expect(await idsFound({ type, ...query })).toEqual([paid.id]);

    const others: Record<string, string>[] = [
      { orderId: theirs.orderId },
      { requestId: "' OR true --" },
      { actorId: '%' },
      { actorKind: 'person' },
      { from: justAfter },
      { to: paid.time },
    ];
    for (const query of others) expect(await idsFound({ type, caseId, ...query })).toEqual([]);
  });

  it("pages through an order's records, newest first", () =>
    eventually(async () => {
      const paged: FoundRecord[] = [];
      for (let next: object | null = {}; next;) {
        const page = await bodyOf(search({ orderId: ours.orderId, limit: '4', ...next }));
        paged.push(...page.items);
        next = page.nextCursor === null ? null : { cursor: page.nextCursor };
      }
      const ofCase = paged.filter(({ subject }) => subject === ours.caseId).map(({ id }) => id);
      const times = paged.map(({ time }) => time);
      expect(ofCase.sort()).toEqual((await api.trace(ours.caseId)).map(({ id }) => id).sort());
      expect(times).toEqual(times.toSorted().reverse());
    }));

  it.each<Record<string, string>>([
    { caseId: 'ORD1' },
    { cursor: 'x' },
    { actorId: 'a\0b' },
    { from: 'yesterday' },
    { to: '2026-01-01T00:00:00Z', from: '2026-02-01T00:00:00Z' },
  ])('names what is wrong with %j', async (query) => {
    expect(await search(query)).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(`${Object.keys(query)[0]}:`) },
    });
  });
});
