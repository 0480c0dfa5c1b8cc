import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import type { EventData, EventName, Publication, Trace } from '@makegood/contracts';
import { replayCase, type Evidence, type Replay } from '../apps/cli/src/replay/replay-case.js';
import { describeReplay } from '../apps/cli/src/replay/replay-text.js';
import {
  anOrder,
  aTicket,
  bodyOf,
  eventually,
  root,
  runCli,
  sharedStack,
} from './support/index.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const folder = mkdtempSync(path.join(tmpdir(), 'makegood-replay-'));
const order = anOrder({ priceMinor: 15_000 });
const ticket = aTicket(order);
let caseId: string;
let publication: Publication;
let whole: Evidence;

function replay(args: string[], url = stack.connection.url) {
  return runCli(['replay', ...args, '--url', url], {
    MAKEGOOD_TOKEN: stack.connection.tokens.auditor,
  });
}

/** Throws until the case's last event is on the trail. */
async function wholeEvidence(): Promise<Evidence> {
  const trace = await bodyOf(api.request<Trace>('GET', `/v1/cases/${caseId}/trace`));
  const policyTexts = new Map([[publication.number, publication.content.policy]]);
  const evidence: Evidence = { trace, policyTexts, currentState: 'refunded' };
  expect(replayCase(evidence)).toMatchObject({ faults: [], reproduced: true });
  expect(trace.timeline.map(({ summary }) => summary)).toContainEqual(
    expect.stringMatching(/^Reply sent: refunded/),
  );
  return evidence;
}

beforeAll(async () => {
  await sandbox.addOrder(order);
  // A webhook could have the provider read again at any time, which would be counted.
  await sandbox.addFault(order.id, 'pay_without_webhook');
  caseId = await api.sendTicket(ticket);
  await api.waitForEvents(caseId, 'investigation.finished');
  await api.decide((await api.pendingApproval(caseId)).id, 'approved');
  await api.waitForState(caseId, 'refunded');
  publication = await bodyOf(api.request('GET', '/v1/publications/current'));
  whole = await eventually(wholeEvidence);
});

afterAll(() => rmSync(folder, { recursive: true }));

function changing<Name extends EventName>(
  name: Name,
  change: (data: EventData<Name>) => unknown,
): Evidence {
  const evidence = structuredClone(whole);
  for (const { type, data } of evidence.trace.events) {
    if (type === `makegood.${name}.v1`) change(data as EventData<Name>);
  }
  return evidence;
}

function without(name: EventName): Evidence {
  const events = whole.trace.events.filter(({ type }) => type !== `makegood.${name}.v1`);
  return { ...whole, trace: { ...whole.trace, events } };
}

describe('makegood replay', () => {
  it('reproduces a case for an auditor, and calls nothing outside', async () => {
    const calls = async () => ({
      atSandbox: await sandbox.calls(order.id),
      replies: (await sandbox.replies(ticket.ticketId)).length,
      counts: (await bodyOf(api.request<Trace>('GET', `/v1/cases/${caseId}/trace`))).counts,
    });
    const before = await calls();

    const { code, stdout } = await replay([caseId]);

    expect(stdout).toMatch(/-> refunded\nDecision at revision 1, round 1: review, USD 150\.00\n/);
    expect(stdout).toMatch(/the same\nReproduced\.\n$/);
    expect(code).toBe(0);
    expect(before.atSandbox.map(({ party }) => party)).toEqual(
      expect.arrayContaining(['shop', 'provider']),
    );
    expect(await calls()).toEqual(before);
  });

  it('shows what another policy would change', async () => {
    const file = path.join(folder, 'generous.yaml');
    const policy = readFileSync(path.join(root, 'examples/policy.yaml'), 'utf8');
    writeFileSync(file, policy.replace('USD: { automaticUpTo: 100', 'USD: { automaticUpTo: 200'));

    const { code, stdout } = await replay([caseId, '--policy', file, '--json']);

    expect(code).toBe(0);
    expect((JSON.parse(stdout) as Replay).decisions[0]!.underPolicy!.differences).toEqual(
      expect.arrayContaining([
        { what: 'verdict', recorded: 'review', replayed: 'auto_approve' },
        { what: 'gates', recorded: '1 reviewer', replayed: 'none' },
        expect.objectContaining({
          what: expect.stringMatching(/^rule /),
          replayed: 'does not fire',
        }),
      ]),
    );
  });

  it('has nothing to decide in a case that only asked a question', async () => {
    const asked = await api.sendTicket(aTicket(anOrder(), { text: 'What is your return policy?' }));
    await api.waitForState(asked, 'answered');
    await api.waitForEvents(asked, 'case.moved');

    expect(await replay([asked])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('received -> answered\nThe policy decided nothing'),
    });
  });

  it('exits with 1 for an altered decision, and needs only the trail and the publication', async () => {
    const { trace } = changing(
      'refund.decided',
      ({ decision }) => (decision.quote!.amountMinor += 1),
    );
    const answers = new Map<string, unknown>([
      [`GET /v1/cases/${caseId}/trace`, trace],
      [`GET /v1/publications/${publication.number}`, publication],
    ]);
    const asked: string[] = [];
    const server = createServer(({ method, url }, response) => {
      asked.push(`${method} ${url}`);
      const answer = answers.get(`${method} ${url}`);
      response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer ?? {}));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');

    const result = await replay(
      [caseId],
      `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    );
    server.close();

    expect(result).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('amount: USD 150.01 -> USD 150.00'),
    });
    expect(asked).toEqual([`GET /v1/cases/${caseId}`, ...answers.keys()]);
  });
});

it.each<[string, () => Evidence]>([
  [
    'verdict: auto_approve -> review',
    () => changing('refund.decided', ({ decision }) => (decision.verdict = 'auto_approve')),
  ],
  [
    'another sum',
    () =>
      changing('refund.decided', ({ decision }) => decision.quote!.arithmetic.push('another sum')),
  ],
  [
    'not those of a recorded reading',
    () => changing('order.read', ({ claims }) => (claims.reason = 'other')),
  ],
  [
    'hashes to',
    () => ({
      ...whole,
      policyTexts: new Map([
        [publication.number, publication.content.policy.replace(/days: 30/, 'days: 31')],
      ]),
    }),
  ],
  ['does not exist', () => ({ ...whole, policyTexts: new Map() })],
  ['has no decision', () => without('refund.decided')],
  ['whose decision is not recorded', () => without('refund.decided')],
  ['its authorisation is not recorded', () => without('refund.authorised')],
  [
    'more than demo-reviewer approved',
    () => changing('review.recorded', (review) => (review.amountMinor = 5000)),
  ],
  [
    "lacks the customer's confirmation",
    () => changing('refund.decided', ({ decision }) => (decision.needs.confirmation = true)),
  ],
  ['whose approval is not recorded', () => without('review.recorded')],
  [
    'has 0 of the 1 approvals',
    () => changing('refund.authorised', ({ authorisation }) => (authorisation.approvers = [])),
  ],
  [
    'which the decision does not allow',
    () =>
      changing('refund.authorised', ({ authorisation }) => {
        authorisation.amountMinor += 1;
        authorisation.payments[0]!.amountMinor += 1;
      }),
  ],
  ['became refunded, but no event gives grounds', () => without('refund.succeeded')],
  ['No transition "lapsed"', () => changing('case.moved', (move) => (move.cause = 'lapsed'))],
  ['but it was received', () => changing('case.moved', (move) => (move.from = 'escalated'))],
  ['The events lead to received, but the case is refunded', () => without('case.moved')],
  [
    "approval's event 2 is not on the trail",
    () => ({ ...whole, trace: { ...whole.trace, gaps: [{ source: 'approval', from: 2, to: 2 }] } }),
  ],
])('does not reproduce a changed trail: %s', (fault, altered) => {
  const replayed = replayCase(altered());
  expect(replayed.reproduced).toBe(false);
  expect(describeReplay(replayed, undefined)).toContain(fault);
});
