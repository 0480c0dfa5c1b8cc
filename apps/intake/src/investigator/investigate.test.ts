import { readFileSync } from 'node:fs';
import { once } from 'node:events';
import { describe, expect, it } from '@jest/globals';
import { claimsSchema, factsSchema, type CheckedPayment } from '@makegood/contracts';
import type { Exchange } from '@makegood/conversation';
import { decide, parsePolicy } from '@makegood/policy';
import { investigate } from './investigate.js';

const policyText = readFileSync(
  new URL('../../../../examples/policy.yaml', import.meta.url),
  'utf8',
);
const policy = parsePolicy('policy.yaml', Buffer.from(policyText));
const day = (number: number) => new Date(Date.UTC(2026, 10, number)).toISOString();

interface Given {
  priceMinor?: number;
  months?: number;
  /** The days on which the price was charged. */
  charges?: number[];
  atProvider?: Partial<CheckedPayment> | 'down';
  claims?: object;
  identity?: string;
  contradictions?: string[];
  /** For each turn, the calls that the model makes. The last turn repeats. */
  model?: ([string, unknown][] | 'hangs')[];
  limits?: object;
  reportsNoUsage?: boolean;
}

async function run({
  priceMinor = 45_000,
  months = 1,
  charges = [1],
  atProvider,
  ...given
}: Given = {}) {
  const payments = charges.map((on, index) => ({
    id: `pi_${index + 1}`,
    capturedMinor: priceMinor,
    on,
  }));
  const lines = [{ id: 'plan', category: 'coffee', quantity: months, unitPriceMinor: priceMinor }];
  const order = {
    id: 'ORD1',
    currency: 'USD',
    status: 'delivered',
    placedAt: day(1),
    deliveredAt: day(20),
    lines,
    payments,
  };
  const facts = factsSchema.parse({
    order,
    identity: given.identity ?? 'email_match',
    providerChecked: true,
    stepMinor: 1,
    disagreements: [],
  });
  const claims = claimsSchema.parse({
    reason: 'damaged',
    confidence: 1,
    channel: 'email',
    items: 'all',
    ...given.claims,
  });
  const decision = decide(policy, facts, claims, [], day(35));
  const subject = {
    approvalId: 'a',
    revision: 1,
    publication: 1,
    requestedAt: day(35),
    facts,
    claims,
    history: [],
    decision,
  };
  const checked = payments.map(({ id, capturedMinor, on }): CheckedPayment => ({
    transactionId: id,
    status: 'settled',
    method: 'card',
    chargedAt: day(on),
    settlementDate: day(on + 2),
    currency: 'USD',
    capturedMinor,
    refundableMinor: capturedMinor,
    ...(atProvider as object),
  }));
  const paymentCheck = { checkedAt: day(35), payments: checked };

  const log: string[] = [];
  const exchanges: Exchange[] = [];
  async function chooseTools(exchange: Exchange, deadline: AbortSignal) {
    const turn = given.model![exchanges.length] ?? given.model!.at(-1)!;
    exchanges.push(structuredClone({ ...exchange, tools: [] }));
    if (turn === 'hangs' && !deadline.aborted) await once(deadline, 'abort');
    const requests = (turn === 'hangs' ? [] : turn).map(([name, input]) => ({
      id: name,
      type: 'function' as const,
      function: { name, arguments: JSON.stringify(input) },
    }));
    const call = {
      model: 'scripted',
      promptVersion: '',
      outcome: 'answered' as const,
      latencyMs: 1,
      promptTokens: given.reportsNoUsage ? 0 : 1,
      completionTokens: 1,
      costMicros: 30_000,
    };
    return { call, requests };
  }
  const limits = { maxTurns: 15, maxCost: 1, deadlineSeconds: 60, ...given.limits };

  const result = await investigate({
    sources: {
      subject,
      policyText,
      lineNames: async () => new Map([['plan', 'Coffee']]),
      searchKnowledge: async () => ({
        passages: [{ id: 'p1', document: 'handbook', version: 2, heading: null, text: 'Be kind.' }],
        contradictions: given.contradictions ?? [],
      }),
      checkPayments: async () =>
        atProvider === 'down' ? Promise.reject(new Error('down')) : paymentCheck,
    },
    journal: {
      enter: async (phase) => void log.push(phase),
      toolCalled: async ({ by, tool, outcome }) => void log.push(`${by} ${tool} ${outcome}`),
      modelCalled: async () => undefined,
    },
    customer: { email: 'pat@example.com', id: null },
    assignment: given.model && {
      model: { chooseTools },
      modelName: 'scripted',
      instructions: 'Look.',
      request: {},
      limits,
    },
    replyFor: async ({ action }) => `A reply for ${action}`,
  });
  return { ...result, ...result.recommendation, log, exchanges, executorSaid: paymentCheck };
}

const twice = { priceMinor: 1900, claims: { reason: 'duplicate_charge' } };

describe('with no model', () => {
  it('runs the tools in a fixed order, and stands up to its own checks', async () => {
    const result = await run();
    expect(result).toMatchObject({
      action: 'approve_refund',
      amountMinor: 45_000,
      madeBy: 'rules',
      failedChecks: [],
      stopped: null,
    });
    expect(result.evidence.map(({ id }) => id)).toEqual([
      'order',
      'history',
      'policy',
      'passage:p1',
      'payment:pi_1',
    ]);
    expect(result.log.filter((entry) => !entry.startsWith('code'))).toEqual([
      'investigating',
      'verifying_transaction',
      'drafting',
    ]);
  });

  it.each<[string, Given, string, string, RegExp]>([
    [
      'two charges on one day',
      { ...twice, charges: [1, 1] },
      'approve_refund',
      'duplicate_charge',
      /pi_1.*pi_2.*one bill/,
    ],
    [
      'charges a month apart',
      { ...twice, charges: [1, 31] },
      'deny_refund',
      'duplicate_charge',
      /30 days apart, like two bills/,
    ],
    [
      'charges a week apart',
      { ...twice, charges: [1, 8] },
      'needs_more_info',
      'duplicate_charge',
      /bill of its own/,
    ],
    [
      'an order for two months',
      { ...twice, months: 2, charges: [1, 1] },
      'deny_refund',
      'duplicate_charge',
      /No payment is a duplicate/,
    ],
    [
      'a bill and its duplicate after the first bill',
      { ...twice, charges: [1, 31, 31] },
      'needs_more_info',
      'duplicate_charge',
      /bill of its own/,
    ],
    [
      'a duplicate and the next bill',
      { ...twice, charges: [1, 1, 31] },
      'needs_more_info',
      'duplicate_charge',
      /one bill.*two bills/,
    ],
    [
      'a second charge that the shop does not list',
      { ...twice, charges: [1] },
      'needs_more_info',
      'duplicate_charge',
      /may still have one/,
    ],
    [
      'a provider that is down',
      { atProvider: 'down' },
      'needs_more_info',
      'above_limit',
      /could not be asked/,
    ],
    [
      'a payment that has gone back',
      { atProvider: { refundableMinor: 0 } },
      'needs_more_info',
      'above_limit',
      /not show USD 450.00/,
    ],
    [
      'an unverified sender',
      { identity: 'unverified' },
      'needs_more_info',
      'weak_identity',
      /identity/,
    ],
    [
      'documents that disagree',
      { contradictions: ['14 days, or 30'] },
      'needs_more_info',
      'above_limit',
      /14 days/,
    ],
  ])('weighs %s', async (_, given, action, rule, reason) => {
    const result = await run(given);
    expect(result).toMatchObject({ action, rule, failedChecks: [] });
    expect(result.reasons.join(' ')).toMatch(reason);
  });
});

describe('with a model', () => {
  const reads: [string, unknown][] = [
    ['read_order', {}],
    ['check_payments', {}],
  ];
  const sound = {
    action: 'approve_refund',
    amountMinor: 45_000,
    reasons: ['Fine.'],
    lacks: [],
    rule: 'above_limit',
    evidence: ['order'],
    draftReply: 'Hello',
  };
  const recommends = (changes = {}): [string, unknown][] => [
    ['recommend', { ...sound, ...changes }],
  ];

  it("takes sound advice, and attaches the executor's own answer and the case's customer", async () => {
    const forged = {
      paymentCheck: { payments: [] },
      customer: { email: 'other@example.net' },
      failedChecks: ['none'],
    };
    const result = await run({ model: [[['read_order', {}]], recommends(forged)] });
    expect(result).toMatchObject({
      madeBy: 'model',
      model: 'scripted',
      failedChecks: [],
      customer: { email: 'pat@example.com' },
    });
    expect(result.paymentCheck).toBe(result.executorSaid);
    expect(result.log).toContain('code check_payments answered');
  });

  it.each<[Given, object, RegExp]>([
    [{}, { rule: 'vip_customers' }, /No rule "vip_customers"/],
    [{}, { evidence: ['order', 'history'] }, /not read: history/],
    [{ identity: 'unverified' }, {}, /in spite of this: The identity/],
    [{ contradictions: ['14 days, or 30'] }, {}, /14 days/],
    [{}, { action: 'deny_refund', rule: 'inside_window' }, /allows the refund/],
    [
      { ...twice, charges: [1, 1] },
      { action: 'deny_refund', rule: 'duplicate_charge' },
      /do not bear out/,
    ],
    [
      { ...twice, charges: [1, 1] },
      { amountMinor: 1, rule: 'duplicate_charge' },
      /not the extra charge/,
    ],
    [{}, { evidence: [] }, /no evidence/],
    [{}, { amountMinor: 900_000 }, /above the USD 450.00/],
    [{}, { action: 'needs_more_info' }, /what it lacks/],
    [
      { ...twice, charges: [1, 31] },
      { amountMinor: 1900, rule: 'duplicate_charge' },
      /like two bills/,
    ],
    [{ ...twice, charges: [1] }, { rule: 'duplicate_charge' }, /nothing can be paid/],
  ])('marks advice that fails a check: %j %j', async (given, changes, fault) => {
    expect((await run({ ...given, model: [reads, recommends(changes)] })).failedChecks).toEqual([
      expect.stringMatching(fault),
    ]);
  });

  it('does not let what code reads afterwards make a citation true', async () => {
    const result = await run({ model: [recommends({ evidence: ['payment:pi_1'] })] });
    expect(result).toMatchObject({
      evidence: [],
      failedChecks: [expect.stringMatching(/not read/)],
    });
  });

  it('has no tool that writes, and none that reads another order', async () => {
    const result = await run({
      model: [
        [
          ['issue_refund', {}],
          ['read_order', { orderId: 'ORD2' }],
          ['search_knowledge', {}],
          ...recommends(),
        ],
        recommends(),
      ],
    });
    expect(result.log).toEqual(
      expect.arrayContaining(['model null refused', 'model search_knowledge refused']),
    );
    const answers = result.exchanges[1]!.messages.filter(({ role }) => role === 'tool').map(
      ({ content }) => JSON.parse(content as string),
    );
    expect(answers).toMatchObject([
      { error: expect.stringMatching(/no such tool/) },
      { id: 'ORD1' },
      { error: expect.stringMatching(/do not fit/) },
      { error: expect.stringMatching(/on its own/) },
    ]);
  });

  it.each<[string, Given, number]>([
    ['turns', { model: [reads] }, 15],
    ['budget', { model: [reads], limits: { maxCost: 0.1 } }, 3],
    ['budget', { model: [reads], limits: { maxCost: 0.1 }, reportsNoUsage: true }, 1],
    ['deadline', { model: ['hangs'], limits: { deadlineSeconds: 0.01 } }, 1],
    ['model_failed', { model: [reads, []] }, 2],
  ])(
    'stops at its %s, says so, and leaves the advice to the rules',
    async (stopped, given, calls) => {
      const result = await run(given);
      expect(result).toMatchObject({ stopped, madeBy: 'rules', action: 'approve_refund' });
      expect(result.exchanges).toHaveLength(calls);
    },
  );
});
