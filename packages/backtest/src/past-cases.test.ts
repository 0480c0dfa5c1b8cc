import { describe, expect, it } from '@jest/globals';
import {
  claimsSchema,
  factsSchema,
  orderFactsSchema,
  pastRefundSchema,
  pastTicketSchema,
  type Outcome,
} from '@makegood/contracts';
import { importedCasesOf } from './imported-cases.js';
import type { ImportedOrder } from './imported-order.js';
import { recordedCaseOf, type RecordedCase, type RecordedRequest } from './recorded-case.js';

const day = (number: number) => new Date(Date.UTC(2026, 2, number)).toISOString();

function anOrder(id: string, changes = {}) {
  return orderFactsSchema.parse({
    id,
    currency: 'USD',
    status: 'delivered',
    placedAt: day(1),
    deliveredAt: day(3),
    lines: [{ id: 'mug', quantity: 2, unitPriceMinor: 1000 }],
    payments: [{ id: 'pay', capturedMinor: 2000 }],
    ...changes,
  });
}

describe('an imported ticket', () => {
  function imported(
    id: string,
    asked: [number, Omit<Outcome, 'ticketId'>?][],
    refunded: number[] = [],
    changes = {},
  ): ImportedOrder {
    return {
      order: anOrder(id, changes),
      tickets: asked.map(([on, outcome]) => {
        const ticketId = `${id}/${on}`;
        const ticket = pastTicketSchema.parse({ ticketId, orderId: id, requestedAt: day(on) });
        return { ...ticket, outcome: outcome ? { ...outcome, ticketId } : null };
      }),
      refunds: refunded.map((on) =>
        pastRefundSchema.parse({
          id: `r${on}`,
          orderId: id,
          amountMinor: 1000,
          currency: 'USD',
          at: day(on),
        }),
      ),
    };
  }
  const casesOf = (orders: ImportedOrder[], exportedOn = 60) =>
    importedCasesOf(orders, {
      refundsSpan: { fromMs: Date.parse(day(1)), toMs: Date.parse(day(exportedOn)) },
      silenceDays: 14,
    });

  it('knows only the refunds from before it was written', () => {
    const [first, second, other] = casesOf([
      imported('A', [[5], [8]], [6, 10]),
      imported('B', [[9]]),
    ]);
    expect(first).toMatchObject({ facts: { order: { refunds: [] } }, history: [] });
    expect(second!.facts.order.refunds.map(({ id }) => id)).toEqual(['r6']);
    expect(other!.history).toMatchObject([{ orderId: 'A', at: day(6) }]);
  });

  it('does not know of a later delivery, or of the status that its own refund gave', () => {
    const [past] = casesOf([
      imported('A', [[5]], [6], { deliveredAt: day(9), status: 'refunded' }),
    ]);
    expect(past!.facts.order).toMatchObject({ status: 'paid', deliveredAt: null });
  });

  it.each([
    [
      'a refund',
      imported('A', [[5]], [6]),
      60,
      { verdict: 'approved', amountMinor: 1000, knownFrom: 'refund' },
      false,
    ],
    [
      'a refund, while a denial could not show yet',
      imported('A', [[5]], [6]),
      10,
      { knownFrom: 'refund' },
      true,
    ],
    [
      'two weeks with no refund',
      imported('A', [[5]]),
      60,
      { verdict: 'denied', knownFrom: 'silence' },
      false,
    ],
    ['a few days with no refund', imported('A', [[5]]), 10, null, false],
    [
      'a reported outcome',
      imported('A', [[5, { verdict: 'denied' }]], [6]),
      10,
      { verdict: 'denied', knownFrom: 'reported' },
      false,
    ],
  ])('is judged by %s', (_, order, exportedOn, people, isTooRecent) => {
    expect(casesOf([order], exportedOn)).toMatchObject([{ people, isTooRecent }]);
  });

  it('is not taken for denied when the refunds begin after it', () => {
    const refundsSpan = { fromMs: Date.parse(day(8)), toMs: Date.parse(day(60)) };
    expect(importedCasesOf([imported('A', [[5]])], { refundsSpan, silenceDays: 14 })).toMatchObject(
      [{ people: null }],
    );
  });

  it('leaves a refund to the later ticket that the stack decided itself', () => {
    const order = imported('A', [[5], [25]], [26]);
    order.tickets[1]!.isRecorded = true;
    expect(casesOf([order])).toMatchObject([{ ticketId: 'A/5', people: { verdict: 'denied' } }]);
  });

  it('counts in the history once when it was approved, with or without its refund', () => {
    const approved = { verdict: 'approved', decidedAt: day(6) } as const;
    for (const refunded of [[], [6]]) {
      const [, later] = casesOf([imported('A', [[5, approved]], refunded), imported('B', [[9]])]);
      expect(later!.history).toMatchObject([{ kind: 'outside_refund', orderId: 'A' }]);
    }
  });
});

describe('a case from shadow mode', () => {
  const byHand = {
    id: 're_1',
    paymentId: 'pay',
    amountMinor: 1500,
    status: 'succeeded',
    createdAt: day(6),
  } as const;

  function aRequest(on: number, refunds: object[] = []): RecordedRequest {
    const order = anOrder('A', { refunds });
    return {
      requestedAt: day(on),
      facts: factsSchema.parse({
        order,
        identity: 'email_match',
        providerChecked: false,
        stepMinor: 1,
        disagreements: [],
      }),
      claims: claimsSchema.parse({
        reason: 'damaged',
        confidence: 1,
        channel: 'email',
        items: 'all',
      }),
      history: [],
      isShadowed: true,
      review: null,
    };
  }
  const caseOf = (changes: Partial<RecordedCase>) =>
    recordedCaseOf(
      {
        caseId: 'c',
        ticketId: 't',
        requests: [aRequest(5)],
        outcome: null,
        seen: null,
        nextRequestAt: null,
        ...changes,
      },
      14,
    );

  it('is judged without the refund that people made before the order was read', () => {
    expect(caseOf({ requests: [aRequest(5, [byHand])] })).toMatchObject({
      facts: { order: { refunds: [] } },
      people: { verdict: 'approved', amountMinor: 1500 },
    });
  });

  it('is judged on the last request from before people acted', () => {
    const requests: RecordedCase['requests'] = [aRequest(4), aRequest(5), aRequest(7, [byHand])];
    expect(caseOf({ requests }).requestedAt).toBe(day(5));
  });

  it('counts as denied only once the order has been watched for long enough', () => {
    expect(caseOf({ seen: { refunds: [], asOf: day(18) } }).people).toBeNull();
    expect(caseOf({ seen: { refunds: [], asOf: day(19) } }).people).toMatchObject({
      verdict: 'denied',
    });
  });

  it("does not take the credit for a refund that followed the order's next ticket", () => {
    const seen = { refunds: [{ ...byHand, createdAt: day(9) }], asOf: day(30) };
    expect(caseOf({ seen, nextRequestAt: day(8) }).people).toBeNull();
  });
});
