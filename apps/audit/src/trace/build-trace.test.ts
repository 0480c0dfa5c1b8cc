import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import type { EventName, ServiceName } from '@makegood/contracts';
import type { Message, MessageOf } from '@makegood/messaging';
import { figuresOf } from '../case-figures.js';
import { buildTrace } from './build-trace.js';

type Told = [source: ServiceName, name: string, data: object];

function numbered(told: Told[]): Message[] {
  return told.map(([source, name, data], index) => ({
    id: String(index).padStart(4, '0'),
    kind: 'event',
    name,
    source,
    shopId: 'pottery',
    subject: 'case',
    time: '2026-03-01T10:00:00.000Z',
    actor: { kind: 'service', id: source },
    requestId: 'request',
    traceparent: '',
    causationId: null,
    sequence: told.slice(0, index + 1).filter(([other]) => other === source).length,
    data,
  }));
}

const traceOf = (...told: Told[]) => buildTrace('case', numbered(told));
const moved = (from: string, to: string, cause: string): Told => [
  'intake',
  'case.moved',
  { from, to, cause },
];

function called(
  call: string,
  outcome: string,
  { status = null as number | null, attempts = 1 } = {},
): Told {
  return ['order-reader', 'outside.called', { call, outcome, status, attempts, latencyMs: 12 }];
}

function modelCall(outcome: string) {
  const usage = { promptTokens: 300, completionTokens: 40, costMicros: null };
  return { model: 'scripted', promptVersion: 'v1', outcome, latencyMs: 80, ...usage };
}

const leg = { refundId: randomUUID(), legId: randomUUID(), idempotencyKey: 'key' };
const second = (at: number) => `2026-03-01T10:00:0${at}.000Z`;
const sending = (at: number): Told => [
  'refund-executor',
  'provider.sending',
  { ...leg, at: second(at) },
];

function provider(call: string, at: number, answer: string): Told {
  const attempt = {
    call,
    at: second(at),
    answer,
    latencyMs: 30,
    detail: null,
    providerRefundId: null,
  };
  return ['refund-executor', 'provider.called', { ...leg, ...attempt }];
}

describe('the calls', () => {
  it('count attempts within a call, and calls that repeat a failed one, as retries', () => {
    const { counts, timeline } = traceOf(
      called('read_order', 'status', { status: 503, attempts: 3 }),
      called('read_order', 'answered', { attempts: 2 }),
      called('read_order', 'answered'),
    );
    expect(counts).toEqual({ modelCalls: 0, outsideCalls: 3, retries: 4, validationFailures: 0 });
    expect(timeline.map(({ call }) => [call?.outcome, call?.isRetry])).toEqual([
      ['http_503', false],
      ['answered', true],
      ['answered', false],
    ]);
  });

  it('take an order that does not exist for an answer, and a missing helpdesk for a failure', () => {
    const { timeline } = traceOf(
      called('read_order', 'status', { status: 404 }),
      called('send_reply', 'status', { status: 404 }),
      called('slack_post', 'status', { status: 200 }),
    );
    expect(timeline.map(({ call }) => call)).toMatchObject([
      { outcome: 'not_found', failed: false },
      { outcome: 'http_404', failed: true },
      { outcome: 'refused', failed: true },
    ]);
  });

  it('include a send whose worker died, and count as the operations report does', () => {
    const told = [
      called('read_payments', 'answered'),
      sending(1),
      provider('look_up', 3, 'not_found'),
      sending(4),
      provider('send', 4, 'receipt'),
    ];
    const { timeline, counts } = traceOf(...told);
    expect(timeline.slice(1).map(({ call }) => call)).toMatchObject([
      { name: 'send_refund', outcome: 'no_answer_recorded', latencyMs: null },
      { name: 'look_up_refund', outcome: 'not_found', isRetry: false },
      { name: 'send_refund', outcome: 'receipt', isRetry: true },
    ]);
    const reported = numbered(told).filter(
      (event) => figuresOf(event as MessageOf<EventName>)?.outsideCalls,
    );
    expect([counts.outsideCalls, reported.length]).toEqual([4, 4]);
  });

  it('count what failed a schema or a check as a validation failure, once', () => {
    const drafted = (outcome: string): Told => [
      'intake',
      'reply.drafted',
      { replyId: randomUUID(), accepted: false, modelCall: modelCall(outcome) },
    ];
    const { counts } = traceOf(
      called('read_order', 'invalid_answer'),
      ['intake', 'reading.discarded', { modelCall: modelCall('answered') }],
      drafted('invalid'),
      drafted('answered'),
      drafted('unavailable'),
    );
    expect(counts).toEqual({ modelCalls: 4, outsideCalls: 1, retries: 0, validationFailures: 3 });
  });
});

describe('why', () => {
  const proposal = { revision: 1, round: 1, decision: null, policyVersion: 'v1' };
  const handedOver = (cause: string): Told => [
    'intake',
    'handover.recorded',
    { cause, status: 'listed', ticketId: null },
  ];
  const escalated = moved('received', 'escalated', 'handed_over');
  const withdrawn = moved('awaiting_confirmation', 'answered', 'withdrawn');

  it.each<[string, Told[]]>([
    [
      'The customer did not answer a question in time.',
      [moved('needs_information', 'answered', 'lapsed')],
    ],
    [
      'The customer did not confirm the refund in time.',
      [['approval', 'refund.expired', proposal], withdrawn],
    ],
    [
      'The customer withdrew the request.',
      [['approval', 'refund.withdrawn', { ...proposal, cause: 'declined' }], withdrawn],
    ],
    [
      'The event that says why has not reached the trail.',
      [moved('refunding', 'refunded', 'paid')],
    ],
    [
      'A person has to act. The refund was decided, but Makegood cannot pay it. Cause: above daily cap.',
      [
        escalated,
        handedOver('asked_for_person'),
        moved('escalated', 'received', 'reopened'),
        ['approval', 'refund.escalated', { ...proposal, cause: 'above_daily_cap' }],
        escalated,
        handedOver('cannot_pay'),
      ],
    ],
  ])('says: %s', (why, told) => expect(traceOf(...told).why).toBe(why));
});

it("names the numbers that each service's events skip, in whatever order they came", () => {
  const read = called('read_order', 'answered');
  const move = moved('received', 'answered', 'answered');
  const events = numbered([read, read, read, read, move, move]);
  expect(buildTrace('case', events.toReversed()).gaps).toEqual([]);
  expect(buildTrace('case', [events[5]!, events[3]!, events[0]!]).gaps).toEqual([
    { source: 'order-reader', from: 2, to: 3 },
    { source: 'intake', from: 1, to: 1 },
  ]);
});

it('shows an event that it cannot read by its name', () => {
  const { timeline, refunds } = traceOf(
    ['intake', 'parcel.weighed', {}],
    ['policy-engine', 'refund.decided', { revision: 'x' }],
  );
  expect(timeline.map(({ summary }) => summary)).toEqual(['Parcel weighed', 'Refund decided']);
  expect(refunds).toEqual([]);
});

it('shows what was paid on a refund whose authorisation a restore has lost', () => {
  const round = { revision: 1, round: 1 };
  const needs = { confirmation: false, return: false, reviewers: 1 };
  const decision = { verdict: 'review', quote: null, rules: [], denial: null, needs };
  const paid = {
    id: leg.legId,
    paymentId: 'pi_1',
    amountMinor: 2500,
    status: 'succeeded',
    providerRefundId: 're_1',
  };
  const summary = {
    status: 'succeeded',
    amountMinor: 2500,
    paidMinor: 2500,
    currency: 'USD',
    legs: [paid],
  };

  const order = {
    id: 'ORD1',
    currency: 'USD',
    status: 'delivered',
    placedAt: second(0),
    deliveredAt: second(0),
    lines: [{ id: 'l1', quantity: 1, unitPriceMinor: 2500 }],
    payments: [{ id: 'pi_1', capturedMinor: 2500 }],
  };
  const judgement = {
    ...round,
    decision,
    ticketId: 't1',
    purpose: 'refund',
    requestedAt: second(1),
    readAt: second(1),
    customerKey: 'key',
    facts: {
      order,
      identity: 'email_match',
      providerChecked: false,
      stepMinor: 1,
      disagreements: [],
    },
    claims: { reason: 'damaged', confidence: 1, channel: 'email', items: 'all' },
    history: [],
    publication: 1,
    policyVersion: 'v1',
  };

  const { refunds } = traceOf(
    ['policy-engine', 'refund.decided', judgement],
    [
      'refund-executor',
      'refund.succeeded',
      { ...round, ...summary, refundId: leg.refundId, version: 1, orderId: 'ORD1' },
    ],
  );

  expect(refunds).toMatchObject([
    {
      authorisation: null,
      state: 'succeeded',
      paidMinor: 2500,
      payments: [{ providerRefundId: 're_1' }],
    },
  ]);
});
