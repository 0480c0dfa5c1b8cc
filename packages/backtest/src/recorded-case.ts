// Turns what the running stack recorded about a ticket into one case.
import {
  countsAsRefunded,
  type EarlierRefund,
  type Outcome,
  type PeoplesAnswer,
} from '@makegood/contracts';
import type { PastCase } from './past-case.js';
import { answerFrom } from './peoples-answer.js';

export interface RecordedRequest extends Pick<
  PastCase,
  'requestedAt' | 'facts' | 'claims' | 'history'
> {
  isShadowed: boolean;
  review: PeoplesAnswer | null;
}

export interface RecordedCase {
  caseId: string;
  ticketId: string;
  /** Oldest first. */
  requests: [RecordedRequest, ...RecordedRequest[]];
  outcome: Outcome | null;
  /** The refunds of the last request's order that were made outside Makegood, and when they were read. */
  seen: { refunds: EarlierRefund[]; asOf: string } | null;
  /** When another ticket next asked about that order. */
  nextRequestAt: string | null;
}

/** Providers date a refund to the second. */
const clockStepMs = 1000;

/** People may have been quicker than the reading of the order, so its facts can hold their refund. */
function refundsAfter(request: RecordedRequest, seen: EarlierRefund[]): EarlierRefund[] {
  const requestedMs = Date.parse(request.requestedAt);
  const known = request.facts.order.refunds;
  const isLater = ({ createdAt }: EarlierRefund, sinceMs: number): boolean =>
    createdAt !== undefined && Date.parse(createdAt) >= sinceMs;

  const latest = (refund: EarlierRefund): EarlierRefund =>
    seen.find(({ id }) => id === refund.id) ?? refund;
  const quick = known.filter((refund) => isLater(refund, requestedMs)).map(latest);
  const unknown = seen
    .filter(({ id }) => !known.some((refund) => refund.id === id))
    .filter((refund) => !refund.createdAt || isLater(refund, requestedMs - clockStepMs));
  return [...quick, ...unknown].filter(({ refundId }) => refundId === undefined);
}

/** The last request that people can have seen before they acted. */
function requestJudged({ requests, outcome, seen }: RecordedCase): RecordedRequest {
  // The first, since an exception has the denied request put again.
  const reviewed = requests.find(({ review }) => review !== null);
  if (reviewed) return reviewed;

  const [first] = requests;
  const last = requests.at(-1) ?? first;
  const laterRefunds = refundsAfter(first, [...(seen?.refunds ?? []), ...last.facts.order.refunds]);
  const actedMs = Date.parse(outcome?.decidedAt ?? '') || Infinity;
  const isBeforeTheyActed = ({ requestedAt, facts }: RecordedRequest): boolean =>
    Date.parse(requestedAt) <= actedMs &&
    !facts.order.refunds.some((refund) => laterRefunds.some(({ id }) => id === refund.id));
  return requests.findLast(isBeforeTheyActed) ?? first;
}

function withoutHindsight(request: RecordedRequest, later: EarlierRefund[]): RecordedRequest {
  const { facts, history, requestedAt } = request;
  const isKept = ({ id }: { id: string }): boolean => !later.some((refund) => refund.id === id);
  return {
    ...request,
    facts: {
      ...facts,
      order: { ...facts.order, refunds: facts.order.refunds.filter(isKept) },
      disagreements: facts.disagreements.filter(isKept),
    },
    history: history.filter(({ at }) => Date.parse(at) < Date.parse(requestedAt)),
  };
}

export function recordedCaseOf(recorded: RecordedCase, silenceDays: number): PastCase {
  const { caseId, ticketId, outcome, requests } = recorded;
  const request = requestJudged(recorded);
  const isSameOrder = request.facts.order.id === requests.at(-1)?.facts.order.id;
  const seen = request.isShadowed && isSameOrder ? recorded.seen : null;
  const later = request.isShadowed ? refundsAfter(request, seen?.refunds ?? []) : [];
  const nextRequestMs = Date.parse(recorded.nextRequestAt ?? '') || Infinity;

  const { requestedAt, facts, claims, history, review } = request.isShadowed
    ? withoutHindsight(request, later)
    : request;
  const answer = answerFrom({
    requestedMs: Date.parse(requestedAt),
    outcome,
    refunds: later
      .filter(countsAsRefunded)
      .filter(({ createdAt }) => !createdAt || Date.parse(createdAt) < nextRequestMs),
    watchedUntilMs: seen ? Math.min(Date.parse(seen.asOf), nextRequestMs) : -Infinity,
    silenceDays,
  });
  return {
    source: request.isShadowed ? 'shadow' : 'live',
    ticketId,
    caseId,
    requestedAt,
    facts,
    claims,
    history,
    ...(review ? { people: review, isTooRecent: false } : answer),
  };
}
