// What a reviewer may do with a request, and what follows from it.
import { countsAsRefunded, type Exception, type Principal, type Review } from '@makegood/contracts';
import { event, job } from '@makegood/messaging';
import { describeMoney } from '@makegood/money';
import { amountAt, approvalsAt, recordReview } from './approvals.js';
import { waitingAt, type Objection } from './gate-answers.js';
import { settleGate } from './gates.js';
import { close, proceed } from './progress.js';
import {
  newsOf,
  secondsFromNow,
  type ApprovalCase,
  type Draft,
  type Gate,
  type Judgement,
  type StoredReview,
} from './proposal.js';
import { countRolloutReview } from './spot-checks/sampling.js';

export interface Reviewer extends Pick<Principal, 'id' | 'name' | 'senior' | 'limits'> {
  /** The key that their address would have as a customer's. */
  emailKey: string | null;
}

const claimSeconds = 600;
const maxReviews = 50;

const forbidden = (detail: string): Objection => ({ kind: 'forbidden', detail });
const tooLate = (detail: string): Objection => ({ kind: 'too_late', detail });

function signed(draft: Draft, id: string, review: Review, by: Reviewer): StoredReview {
  return {
    ...review,
    id,
    reviewer: by.id,
    reviewerName: by.name,
    emailKey: by.emailKey,
    at: draft.now,
  };
}

export function claimOn({ claim, status }: Gate, now: string): Gate['claim'] {
  return status === 'pending' && claim && claim.until > now ? claim : null;
}

function alreadySettled({ gates }: ApprovalCase, approvalId: string): Objection {
  const gate = gates.find(({ id }) => id === approvalId);
  const last = gate?.status === 'void' ? undefined : gate?.reviews.at(-1);
  if (last) return tooLate(`${last.reviewerName} has already ${last.decision} this.`);
  return tooLate('This approval no longer counts, because the request or its facts changed.');
}

export function ownRequest(
  { customerKey, filedBy = [] }: Judgement,
  by: Reviewer,
): Objection | undefined {
  const isOwn = by.emailKey === customerKey || filedBy.includes(by.id);
  return isOwn
    ? forbidden('This is your own request, so someone else has to decide it.')
    : undefined;
}

/** A limit counts the order's refunds together, so that splitting a request gains nothing. */
function overLimit({ facts }: Judgement, amountMinor: number, by: Reviewer): Objection | undefined {
  if (by.limits === null) return undefined;
  const { currency, refunds } = facts.order;
  const limit = by.limits[currency];
  if (limit === undefined) return forbidden(`You have no limit in ${currency}. Pass it on.`);
  const total = refunds
    .filter(countsAsRefunded)
    .reduce((sum, it) => sum + it.amountMinor, amountMinor);
  if (total <= limit) return undefined;
  return forbidden(
    `The order's refunds would total ${describeMoney(total, currency)}, above your limit of ` +
      `${describeMoney(limit, currency)}. Approve less, or pass it on.`,
  );
}

function wrongAmount({ facts, decision }: Judgement, amountMinor?: number): Objection | undefined {
  const most = decision.quote?.amountMinor ?? 0;
  if (amountMinor === undefined) return undefined;
  if (amountMinor > most) {
    return { kind: 'invalid', detail: `amountMinor: may be ${most} at most, as proposed` };
  }
  if (amountMinor % facts.stepMinor === 0) return undefined;
  return { kind: 'invalid', detail: `amountMinor: must be a multiple of ${facts.stepMinor}` };
}

function secondApproval(gate: Gate, by: Reviewer): Objection | undefined {
  const isSamePerson = ({ reviewer, emailKey }: StoredReview): boolean =>
    reviewer === by.id || (emailKey !== null && emailKey === by.emailKey);
  if (!approvalsAt(gate).some(isSamePerson)) return undefined;
  return tooLate('You have approved it. It needs a second person.');
}

function claimedByAnother(gate: Gate, by: Reviewer, now: string): Objection | undefined {
  const claim = claimOn(gate, now);
  return claim && claim.reviewer !== by.id
    ? tooLate(`${claim.reviewerName} has claimed this.`)
    : undefined;
}

export function objectionToReview(
  { judgement, gate, now }: { judgement: Judgement; gate: Gate; now: string },
  { decision, amountMinor }: Pick<Review, 'decision' | 'amountMinor'>,
  by: Reviewer,
): Objection | undefined {
  const objection = ownRequest(judgement, by) ?? claimedByAnother(gate, by, now);
  if (objection) return objection;
  if (decision === 'needs_review' || decision === 'ask_customer') {
    const isWornOut = gate.reviews.length >= maxReviews;
    return isWornOut
      ? tooLate(`It has had ${maxReviews} reviews. Approve or reject it.`)
      : undefined;
  }
  if (gate.needsSenior && !by.senior) return forbidden('This was passed on to a senior reviewer.');
  if (decision === 'rejected') return undefined;
  const paid = Math.min(amountMinor ?? Infinity, amountAt(gate));
  return (
    secondApproval(gate, by) ??
    wrongAmount(judgement, amountMinor) ??
    overLimit(judgement, paid, by)
  );
}

export function onReview(
  draft: Draft,
  approvalId: string,
  { id, ...review }: Review & { id: string },
  by: Reviewer,
): Objection | undefined {
  const waiting = waitingAt(draft, (gate) => gate.id === approvalId && gate.kind === 'review');
  if (!waiting) return alreadySettled(draft.state, approvalId);
  const { proposal, gate } = waiting;
  const { judgement } = proposal;
  const objection = objectionToReview({ judgement, gate, now: draft.now }, review, by);
  if (objection) return objection;
  if (review.question !== undefined && draft.state.isErased) {
    return tooLate("The customer's data was erased, so they cannot be asked.");
  }

  recordReview(draft, proposal, gate, signed(draft, id, review, by));
  if (review.decision === 'rejected') settleGate(draft, gate, 'rejected');
  if (gate.status !== 'pending') countRolloutReview(draft, proposal, gate);

  if (gate.status === 'approved') proceed(draft, proposal);
  else if (gate.status === 'rejected') {
    const actor = { kind: 'person', id: by.id } as const;
    close(draft, proposal, event('refund.rejected', newsOf(proposal), { actor }));
  } else if (review.decision === 'needs_review') {
    gate.escalated = true;
    gate.needsSenior = true;
  } else if (review.question !== undefined) {
    gate.question = 'asked';
    draft.send.push(job('ask-customer', { approvalId, question: review.question }));
  }
  return undefined;
}

/** `null` when the question could not be sent, since an agent has the ticket. */
export function onQuestionNews(draft: Draft, approvalId: string, question: Gate['question']): void {
  const waiting = waitingAt(draft, ({ id }) => id === approvalId);
  if (waiting) waiting.gate.question = question;
}

export function onClaim(
  draft: Draft,
  approvalId: string,
  action: 'claim' | 'take_over' | 'release',
  by: Reviewer,
): Objection | undefined {
  const gate = waitingAt(draft, ({ id }) => id === approvalId)?.gate;
  if (!gate) return alreadySettled(draft.state, approvalId);
  const objection = action === 'take_over' ? undefined : claimedByAnother(gate, by, draft.now);
  if (objection) return objection;

  const until = secondsFromNow(draft, claimSeconds);
  gate.claim = action === 'release' ? null : { reviewer: by.id, reviewerName: by.name, until };
  return undefined;
}

/** A denial without a quote rests on a hard limit, such as an open dispute, which nobody can waive. */
export function allowsException({ proposal, ...state }: ApprovalCase): boolean {
  if (proposal?.phase !== 'closed' || proposal.revision <= state.withdrawnThrough) return false;
  if (state.isErased) return false;
  const { denial, quote } = proposal.judgement.decision;
  return denial !== null && quote !== null && !state.wasShadowed && !state.exception;
}

export function objectionToException(
  judgement: Judgement,
  amountMinor: number | undefined,
  by: Reviewer,
): Objection | undefined {
  const paid = amountMinor ?? judgement.decision.quote?.amountMinor ?? 0;
  return (
    ownRequest(judgement, by) ??
    wrongAmount(judgement, amountMinor) ??
    overLimit(judgement, paid, by)
  );
}

/** Intake then puts the request again, so it is read afresh and passes every other gate. */
export function onException(
  draft: Draft,
  { id, ...exception }: Exception & { id: string },
  by: Reviewer,
): Objection | undefined {
  const { proposal } = draft.state;
  if (!proposal) return { kind: 'unknown', detail: 'This case has no decision.' };
  if (!allowsException(draft.state)) {
    return tooLate('This case has no denial that a reviewer can overrule.');
  }
  const { judgement, revision } = proposal;
  const objection = objectionToException(judgement, exception.amountMinor, by);
  if (objection) return objection;

  const review = signed(draft, id, { ...exception, decision: 'approved' }, by);
  draft.state.exception = { review, judgement };
  const actor = { kind: 'person', id: by.id } as const;
  draft.send.push(event('exception.granted', { revision, reviewId: id }, { actor }));
  return undefined;
}
