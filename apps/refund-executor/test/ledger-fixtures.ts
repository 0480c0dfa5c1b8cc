import { randomUUID } from 'node:crypto';
import { initialControls, type Authorisation } from '@makegood/contracts';
import { commitOrReturn, type Circumstances } from '../src/ledger/commitment.js';
import { sendsOf } from '../src/ledger/leg.js';
import { afterLookUp } from '../src/ledger/looking-up.js';
import { withRefund, type OrderLedger, type Reading } from '../src/ledger/order-ledger.js';
import { markOf, withLeg, type Refund } from '../src/ledger/refund.js';
import { reserve } from '../src/ledger/reservation.js';
import { recordAnswer, type Send } from '../src/ledger/sending.js';
import { later, type Clock } from '../src/ledger/timing.js';
import type { ProviderRefund, SendAnswer } from '../src/provider/payment-provider.js';

export const hours = 3600;

/** The clock, so many seconds after noon. */
export function at(seconds: number, changes: Partial<Clock> = {}): Clock {
  return {
    now: later('2026-12-01T12:00:00.000Z', seconds * 1000),
    timeoutMs: 20_000,
    retryDelayMs: 2000,
    keyLifetimeMs: 23 * hours * 1000,
    quietPeriodMs: hours * 1000,
    ...changes,
  };
}

/** One of three mugs, USD 30.00 of a payment of USD 100.00, unless told otherwise. */
export function anAuthorisation(changes: Partial<Authorisation> = {}): Authorisation {
  const { payments = [{ id: 'pi_1', amountMinor: 3000, capturedMinor: 10_000 }] } = changes;
  return {
    refundId: randomUUID(),
    shopId: 'demo',
    caseId: randomUUID(),
    ticketId: 'ticket-1',
    revision: 1,
    round: 1,
    orderId: 'ORD100',
    currency: 'USD',
    amountMinor: payments.reduce((sum, { amountMinor }) => sum + amountMinor, 0),
    lines: [{ lineId: 'l1', quantity: 1, orderedQuantity: 3 }],
    shippingMinor: 0,
    duplicateCharge: false,
    payments,
    knownRefunds: [],
    knownDisputes: [],
    approvers: [],
    policyVersion: 'v1',
    publications: [1, 2],
    issuedAt: at(0).now,
    expiresAt: at(300).now,
    ...changes,
  };
}

export const splitTender = [
  { id: 'pi_1', amountMinor: 2000, capturedMinor: 10_000 },
  { id: 'pi_2', amountMinor: 1000, capturedMinor: 10_000 },
];

export function aReading(changes: Partial<Reading> = {}): Reading {
  return {
    id: 'pi_1',
    found: true,
    orderId: 'ORD100',
    capturedMinor: 10_000,
    currency: 'USD',
    refunds: [],
    disputes: [],
    readAt: at(0).now,
    ...changes,
  };
}

export function aLedger(refunds: Refund[] = [], readings: Reading[] = []): OrderLedger {
  return { shopId: 'demo', orderId: 'ORD100', refunds, readings };
}

export function byHand(changes: Partial<ProviderRefund> = {}): ProviderRefund {
  return {
    id: 're_hand',
    paymentId: 'pi_1',
    amountMinor: 3000,
    currency: 'USD',
    status: 'succeeded',
    createdAt: at(0).now,
    mark: null,
    ...changes,
  };
}

/** What the provider makes of a leg. */
export function receiptFor(refund: Refund, changes: Partial<ProviderRefund> = {}, index = 0) {
  const leg = refund.legs[index]!;
  const mark = markOf(refund, refund.authorisation!, leg);
  const { paymentId, amountMinor } = leg;
  return byHand({ id: `re_${index + 1}`, paymentId, amountMinor, mark, ...changes });
}

export function reserved(changes: Partial<Authorisation> = {}): Refund {
  return reserve(aLedger(), anAuthorisation(changes), at(0).now);
}

export function committed(
  refund = reserved(),
  changes: Partial<Circumstances> = {},
  readings = refund.legs.map(({ paymentId }) => aReading({ id: paymentId })),
): Refund {
  return commitOrReturn(aLedger([refund], readings), refund, {
    clock: at(0),
    controls: initialControls,
    dailyCap: undefined,
    provider: { prepare: (instruction) => JSON.stringify(instruction), stepMinor: () => 1 },
    ...changes,
  });
}

export const noAnswer: SendAnswer = { kind: 'unknown', code: 'timeout' };

/** Answers a leg's latest send, or the one with that number. */
export function answered(
  refund: Refund,
  answer: SendAnswer | ProviderRefund,
  clock: Clock,
  { index = 0, number = refund.legs[index]!.sends }: { index?: number; number?: number } = {},
): Refund {
  const leg = refund.legs[index]!;
  const startedAt = sendsOf(leg)[number - 1]!.at;
  const { id: legId, idempotencyKey } = leg;
  const deadline = later(startedAt, clock.timeoutMs);
  const send: Send = { legId, number, request: leg.request!, idempotencyKey, startedAt, deadline };
  const given: SendAnswer = 'kind' in answer ? answer : { kind: 'receipt', refund: answer };
  return withLeg(refund, recordAnswer(refund, leg, { send, answer: given }, clock));
}

/** Looks the first leg up. `null` stands for a provider that cannot be read. */
export function lookedUp(
  refund: Refund,
  refunds: ProviderRefund[] | null,
  clock: Clock,
  { maySend = true, startedAt = clock.now, ledger = aLedger(), retryAfterMs = 0 } = {},
): Refund {
  const leg = refund.legs[0]!;
  const lookUp = { legId: leg.id, startedAt, latencyMs: 5, refunds, retryAfterMs };
  const subject = { ledger: withRefund(ledger, refund), refund, leg };
  return withLeg(refund, afterLookUp(subject, lookUp, { clock, maySend }));
}

/** Sent at 0, 100 and 200 seconds with no answer, and given up at 300. */
export function exhausted(authorised = reserved()): Refund {
  return [100, 200, 300].reduce(
    (refund, seconds) => lookedUp(refund, [], at(seconds)),
    committed(authorised),
  );
}
