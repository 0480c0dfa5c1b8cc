import {
  ledgerReports,
  type Attempt,
  type EventData,
  type RefundRecord,
} from '@makegood/contracts';
import type { MessageOf } from '@makegood/messaging';
import { named, type CaseEvent } from './case-events.js';

type Decided = MessageOf<'refund.decided'>;
type Standing = Pick<RefundRecord, 'payments' | 'paidMinor' | 'state'>;

const statesBeforePaying = {
  'refund.waiting': 'waiting',
  'refund.held': 'held',
  'refund.denied': 'denied',
  'refund.rejected': 'rejected',
  'refund.withdrawn': 'withdrawn',
  'refund.expired': 'expired',
  'refund.shadowed': 'shadowed',
  'refund.escalated': 'escalated',
} as const;
const approvalNews = Object.keys(statesBeforePaying) as (keyof typeof statesBeforePaying)[];

const statesBeforeSending = {
  'refund.reserved': 'reserved',
  'provider.sending': 'in_doubt',
  'refund.returned': 'returned',
  'refund.cancelled': 'cancelled',
} as const;
const executorNews = Object.keys(statesBeforeSending) as (keyof typeof statesBeforeSending)[];

function standingAtApproval(events: CaseEvent[], revision: number): Standing {
  const news = named(events, ...approvalNews).findLast(({ data }) => data.revision === revision);
  return { payments: [], paidMinor: 0, state: news ? statesBeforePaying[news.name] : 'decided' };
}

function attemptIn(called: EventData<'provider.called'>): Attempt {
  const { call, at, latencyMs, answer, detail, providerRefundId } = called;
  return { call, at, latencyMs, answer, detail, providerRefundId };
}

function standingInLedger(events: CaseEvent[], refundId: string): Standing {
  const summary = named(events, ...ledgerReports).findLast(
    ({ data }) => data.refundId === refundId,
  )?.data;
  if (!summary) {
    const news = named(events, ...executorNews).findLast(({ data }) => data.refundId === refundId);
    return {
      payments: [],
      paidMinor: 0,
      state: news ? statesBeforeSending[news.name] : 'authorised',
    };
  }

  const calls = named(events, 'provider.sending', 'provider.called');
  const payments = summary.legs.map(({ id: legId, ...leg }) => {
    const own = calls.filter(({ data }) => data.legId === legId);
    const answered = named(own, 'provider.called').at(-1);
    return {
      legId,
      ...leg,
      idempotencyKey: own[0]?.data.idempotencyKey ?? null,
      lastAnswer: answered ? attemptIn(answered.data) : null,
    };
  });
  return { payments, paidMinor: summary.paidMinor, state: summary.status };
}

/** Intake's own numbers say which readings led to a request, and which recommendations followed it. */
function modelOutputOf(events: CaseEvent[], revision: number): RefundRecord['modelOutput'] {
  const requests = named(events, 'refund.requested');
  const before = requests.findLast(({ data }) => data.revision < revision)?.sequence ?? 0;
  const own = requests.find(({ data }) => data.revision === revision)?.sequence ?? Infinity;
  const next = requests.find(({ data }) => data.revision > revision)?.sequence ?? Infinity;
  return {
    readings: named(events, 'message.classified')
      .filter(({ sequence }) => sequence > before && sequence < own)
      .map(({ data }) => data),
    recommendations: named(events, 'investigation.finished')
      .filter(({ sequence }) => sequence > own && sequence < next)
      .map(({ data }) => data),
  };
}

/** An approval outlives a round whose facts have not changed, so earlier rounds count too. */
function reviewsOf(
  events: CaseEvent[],
  { revision, round }: Decided['data'],
): RefundRecord['reviews'] {
  return named(events, 'review.recorded')
    .filter(({ data }) => data.revision === revision && data.round <= round)
    .map(({ actor, time, data }) => ({
      reviewId: data.reviewId,
      reviewer: actor.id,
      at: time,
      decision: data.decision,
      amountMinor: data.amountMinor ?? null,
    }));
}

/** After a restore, the ledger can hold a refund whose authorisation the trail has lost. */
function adoptedRefundId(events: CaseEvent[], { revision }: Decided['data']): string | undefined {
  const authorised = named(events, 'refund.authorised').map(
    ({ data }) => data.authorisation.refundId,
  );
  return named(events, ...ledgerReports).findLast(
    ({ data }) => data.revision === revision && !authorised.includes(data.refundId),
  )?.data.refundId;
}

function recordOf(events: CaseEvent[], { subject, data: decided }: Decided): RefundRecord {
  const { ticketId, customerKey, facts, revision, round, requestedAt } = decided;
  const { claims, publication, policyVersion, decision } = decided;
  const authorised = named(events, 'refund.authorised').find(
    ({ data }) => data.revision === revision && data.round === round,
  );
  const authorisation = authorised?.data.authorisation ?? null;
  const refundId = authorisation?.refundId ?? adoptedRefundId(events, decided);
  return {
    caseId: subject,
    ticketId,
    customerKey,
    identity: facts.identity,
    orderId: facts.order.id,
    revision,
    round,
    requestedAt,
    requested: claims,
    modelOutput: modelOutputOf(events, revision),
    publication,
    policyVersion,
    decision,
    reviews: reviewsOf(events, decided),
    authorisation,
    authorisedAt: authorised?.time ?? null,
    ...(refundId ? standingInLedger(events, refundId) : standingAtApproval(events, revision)),
  };
}

/** One for each authorisation, and one for each request whose latest decision has none. */
export function refundRecordsOf(events: CaseEvent[]): RefundRecord[] {
  const records = named(events, 'refund.decided').map((decided) => recordOf(events, decided));
  return records.filter(
    ({ authorisation, revision, round }) =>
      authorisation || !records.some((other) => other.revision === revision && other.round > round),
  );
}
