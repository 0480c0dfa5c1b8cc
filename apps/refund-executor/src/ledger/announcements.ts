import { isDeepStrictEqual } from 'node:util';
import type { Attempt } from '@makegood/contracts';
import { cancelJob, event, job, type Outgoing } from '@makegood/messaging';
import type { Leg } from './leg.js';
import { allDisputes, findRefund, outsideRefunds, type OrderLedger } from './order-ledger.js';
import { statusOf, summaryOf, type Refund } from './refund.js';
import { noAnswerRecorded } from './sending.js';
import { isBefore } from './timing.js';

export function referenceOf({ id, revision, round }: Refund): {
  refundId: string;
  revision: number;
  round: number;
} {
  return { refundId: id, revision, round };
}

/** The event that says where a refund stands. */
export function statusEvent(refund: Refund): Outgoing {
  const about = { subject: refund.caseId };
  const reference = referenceOf(refund);
  if (refund.retirement?.as === 'returned') {
    const { cause, retryAt } = refund.retirement;
    return event('refund.returned', { ...reference, cause, retryAt }, about);
  }
  const status = statusOf(refund);
  switch (status) {
    case 'reserved':
      return event('refund.reserved', reference, about);
    case 'cancelled':
    case 'returned':
      return event('refund.cancelled', reference, about);
    case 'partly_paid':
      return event('refund.failed', summaryOf(refund), about);
    default:
      return event(`refund.${status}`, summaryOf(refund), about);
  }
}

export function advanceJob(refund: Refund, at?: string): Outgoing {
  return job(
    'advance-refund',
    { refundId: refund.id, orderId: refund.orderId },
    { subject: refund.caseId, key: `advance/${refund.id}`, at },
  );
}

/** Every send starts in doubt. That is news only once an answer has failed to end the doubt. */
function isFirstSendUnderWay(refund: Refund): boolean {
  const isUnanswered = (leg: Leg): boolean =>
    leg.attempts.every(({ detail }) => detail === noAnswerRecorded);
  const inDoubt = refund.legs.filter(({ status }) => status === 'in_doubt');
  return statusOf(refund) === 'in_doubt' && inDoubt.every(isUnanswered);
}

function newsOf(refund: Refund | undefined): object | undefined {
  if (!refund || isFirstSendUnderWay(refund)) return undefined;
  return { ...summaryOf(refund), version: 0 };
}

function nextStepAt(refund: Refund | undefined): string | undefined {
  if (!refund) return undefined;
  if (statusOf(refund) === 'reserved') return refund.createdAt;
  const times = refund.legs.flatMap(({ nextLookAt }) => nextLookAt ?? []);
  return times.sort((one, other) => (isBefore(one, other) ? -1 : 1))[0];
}

/** Sets the refund's one timer, or clears it. */
export function nextStep(refund: Refund): Outgoing {
  const at = nextStepAt(refund);
  return at === undefined ? cancelJob(`advance/${refund.id}`) : advanceJob(refund, at);
}

/** A send is announced before it is made too, since its worker may die before it has the answer. */
export function callEvent(refund: Refund, leg: Leg, attempt: Attempt): Outgoing {
  const about = { subject: refund.caseId };
  const ofLeg = { refundId: refund.id, legId: leg.id, idempotencyKey: leg.idempotencyKey };
  return attempt.detail === noAnswerRecorded
    ? event('provider.sending', { ...ofLeg, at: attempt.at }, about)
    : event('provider.called', { ...attempt, ...ofLeg }, about);
}

function legEvents(refund: Refund, before: Leg | undefined, leg: Leg): Outgoing[] {
  const about = { subject: refund.caseId };
  const { id: legId, providerRefundId, providerMinor } = leg;
  const calls = leg.attempts
    .filter((attempt) => !before?.attempts.includes(attempt))
    .map((attempt) => callEvent(refund, leg, attempt));
  const wasNeverSentFromHere = leg.sends === 0 && !before?.providerRefundId;
  if (!wasNeverSentFromHere || providerRefundId === null) return calls;
  const adopted = { ...referenceOf(refund), legId, providerRefundId };
  return [
    ...calls,
    event('refund.adopted', { ...adopted, amountMinor: providerMinor ?? 0 }, about),
  ];
}

function outsideEvents(before: OrderLedger, after: OrderLedger, now: string): Outgoing[] {
  const byId = (one: { id?: string }, other: { id?: string }): number =>
    (one.id ?? '').localeCompare(other.id ?? '');
  const [was, is] = [before, after].map((ledger) => ({
    refunds: outsideRefunds(ledger).sort(byId),
    disputes: allDisputes(ledger).sort(byId),
  }));
  const currency = after.readings.find((reading) => reading.currency)?.currency;
  if (!is || !currency || isDeepStrictEqual(was, is)) return [];
  const { orderId } = after;
  const activity = { ...is, orderId, currency, asOf: now };
  return [event('payment.changed_outside', activity, { subject: `order/${orderId}` })];
}

/**
 * Derives the events and timers that a change to a ledger calls for, so that no path through the
 * executor can forget one. A refund with news gets a new version.
 */
export function announce(
  before: OrderLedger,
  after: OrderLedger,
  now: string,
): { ledger: OrderLedger; send: Outgoing[] } {
  const send: Outgoing[] = [];
  const refunds = after.refunds.map((refund) => {
    const earlier = findRefund(before, refund.id);
    for (const leg of refund.legs) {
      const earlierLeg = earlier?.legs.find(({ id }) => id === leg.id);
      send.push(...legEvents(refund, earlierLeg, leg));
    }
    if (nextStepAt(refund) !== nextStepAt(earlier)) send.push(nextStep(refund));

    const news = newsOf(refund);
    if (!news || isDeepStrictEqual(news, newsOf(earlier))) return refund;
    // From the clock, so that versions keep rising after a restore.
    const announced = { ...refund, version: Math.max(refund.version + 1, Date.parse(now)) };
    send.push(statusEvent(announced));
    return announced;
  });
  return { ledger: { ...after, refunds }, send: [...send, ...outsideEvents(before, after, now)] };
}
