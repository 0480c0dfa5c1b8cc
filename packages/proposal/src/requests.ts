// What intake and the policy engine say about a request. It may arrive in any order.
import type { Decision } from '@makegood/contracts';
import { event, job } from '@makegood/messaging';
import { bindException } from './approvals.js';
import { voidOutdatedGates } from './gates.js';
import { close, closeAsShadowed, escalate, proceed } from './progress.js';
import { percentileOf } from './percentile.js';
import { newsOf, type Draft, type Judgement, type Proposal } from './proposal.js';

const reviewGrounds = {
  earlier_refund_sent: 'A refund for an earlier request on this ticket has already gone out.',
  rollout: 'The case is outside the share that the controls approve automatically.',
  reduced: 'A reviewer has approved less than this before.',
};

function withReview(decision: Decision, ground: Proposal['beforeAPerson']): Decision {
  if (ground === null || decision.verdict === 'deny') return decision;
  const explanation = reviewGrounds[ground];
  return {
    ...decision,
    verdict: 'review',
    rules: [...decision.rules, { id: ground, verdict: 'review', explanation, internal: true }],
    needs: { ...decision.needs, reviewers: Math.max(1, decision.needs.reviewers) },
  };
}

function actOn(draft: Draft, proposal: Proposal, judgement: Judgement): void {
  const isOutsideRollout =
    judgement.decision.verdict === 'auto_approve' &&
    percentileOf(draft.state.id) >= draft.controls.autoApprovePercent;
  if (isOutsideRollout) proposal.beforeAPerson ??= 'rollout';
  // New facts may void the reduction, and must not turn it into the whole amount unseen.
  const proposedMinor = proposal.judgement.decision.quote?.amountMinor ?? 0;
  if ((proposal.approvedMinor ?? proposedMinor) < proposedMinor)
    proposal.beforeAPerson ??= 'reduced';

  const fresh = { ...judgement, decision: withReview(judgement.decision, proposal.beforeAPerson) };
  voidOutdatedGates(draft, proposal, fresh);
  proposal.judgement = fresh;
  proposal.publications = [...new Set([...proposal.publications, fresh.publication])];

  const news = newsOf(proposal);
  const { denial } = fresh.decision;
  const { reason, disputed } = fresh.claims;
  if (draft.controls.mode === 'shadow') closeAsShadowed(draft, proposal);
  else if (draft.state.wasShadowed) escalate(draft, proposal, 'decided_in_shadow');
  else if (denial) close(draft, proposal, event('refund.denied', { ...news, denial }));
  else if (reason === null && !disputed && draft.shop.conversation.askForReason) {
    close(draft, proposal, event('refund.withdrawn', { ...news, cause: 'reason_missing' }));
  } else proceed(draft, proposal, { justReread: proposal.round > 1 });
}

/** Whether the request may be a correction that came too late, rather than a further request. */
function followsASend({ state }: Draft, { facts, requestedAt }: Judgement): boolean {
  const { sentOrderIds, sendUnknownUntil } = state;
  if (sentOrderIds.some((sent) => sent !== facts.order.id)) return true;
  return sendUnknownUntil !== undefined && Date.parse(requestedAt) <= Date.parse(sendUnknownUntil);
}

export function propose(draft: Draft, judgement: Judgement, { afterASend = false } = {}): void {
  const proposal: Proposal = {
    revision: judgement.revision,
    round: judgement.round,
    phase: 'deciding',
    judgement,
    publications: [],
    refundId: null,
    beforeAPerson: afterASend || followsASend(draft, judgement) ? 'earlier_refund_sent' : null,
    cancelledBecause: null,
    approvedMinor: null,
    returnsForFacts: 0,
    holds: 0,
  };
  draft.state.proposal = proposal;
  bindException(draft, proposal.revision);
  actOn(draft, proposal, judgement);
}

export function cancel(
  draft: Draft,
  proposal: Proposal,
  because: Proposal['cancelledBecause'],
): void {
  const { refundId, revision, round, judgement } = proposal;
  if (refundId === null) throw new Error('Only a signed proposal can be cancelled');
  proposal.phase = 'cancelling';
  proposal.cancelledBecause = because;
  const orderId = judgement.facts.order.id;
  draft.send.push(job('cancel-refund', { refundId, revision, round, orderId }));
}

export function closeAsWithdrawn(draft: Draft, proposal: Proposal): void {
  close(draft, proposal, event('refund.withdrawn', { ...newsOf(proposal), cause: 'superseded' }));
}

function announceWithdrawn(draft: Draft, revision: number, round: number): void {
  const news = { revision, round, decision: null, policyVersion: '' };
  draft.send.push(event('refund.withdrawn', { ...news, cause: 'superseded' }));
}

export function withdrawThrough(draft: Draft, revision: number): void {
  const { state } = draft;
  state.withdrawnThrough = Math.max(state.withdrawnThrough, revision);
  if (state.next && state.next.revision <= revision) {
    announceWithdrawn(draft, state.next.revision, state.next.round);
    state.next = null;
  }

  const { proposal } = state;
  if (!proposal || proposal.revision > revision) return;
  if (proposal.phase === 'signed') cancel(draft, proposal, 'superseded');
  else if (['deciding', 'waiting', 'held'].includes(proposal.phase)) {
    closeAsWithdrawn(draft, proposal);
  }
}

/** Intake waits for the answer, also when no decision has come yet. */
export function onWithdrawn(draft: Draft, revision: number): void {
  const { proposal, next } = draft.state;
  if (proposal?.revision !== revision && next?.revision !== revision) {
    announceWithdrawn(draft, revision, 1);
  }
  withdrawThrough(draft, revision);
}

export function onDecided(draft: Draft, judgement: Judgement): void {
  const { revision, round } = judgement;
  withdrawThrough(draft, revision - 1);
  const { proposal, withdrawnThrough } = draft.state;

  if (proposal?.revision === revision) {
    const isAwaited = proposal.phase === 'deciding' && proposal.round === round;
    if (isAwaited) actOn(draft, proposal, judgement);
  } else if (revision <= withdrawnThrough) {
    // Its first round was never proposed, and has an entry in the customer's history.
    if (round === 1) announceWithdrawn(draft, revision, round);
  } else if (proposal?.phase === 'cancelling') draft.state.next = judgement;
  else propose(draft, judgement);
}

/** In a later round, the order that was there is gone or has changed hands. */
export function onOrderLost(draft: Draft, lost: { revision: number; round: number }): void {
  const { proposal } = draft.state;
  const isAwaited = proposal?.revision === lost.revision && proposal.round === lost.round;
  if (isAwaited && proposal.phase === 'deciding') escalate(draft, proposal, 'order_lost');
}
