import type { ApprovalView, ProposalView } from '@makegood/contracts';
import {
  allowsException,
  amountAt,
  claimOn,
  objectionToException,
  objectionToReview,
  type ApprovalCase,
  type Gate,
  type Proposal,
  type Reviewer,
} from '@makegood/proposal';

export function approvalViewOf(caseId: string, gate: Gate, now: string): ApprovalView {
  const { verdict, rules, quote, needs } = gate.decision;
  return {
    id: gate.id,
    caseId,
    status: gate.status,
    orderId: gate.orderId,
    amountMinor: amountAt(gate),
    currency: gate.currency,
    reason: gate.reason,
    recommendation: { verdict, rules, quote },
    reviewersNeeded: needs.reviewers,
    reviews: gate.reviews.map(({ emailKey: _emailKey, ...review }) => review),
    escalated: gate.escalated,
    needsSenior: gate.needsSenior,
    question: gate.question,
    claim: claimOn(gate, now),
    createdAt: gate.createdAt,
    deadline: gate.deadline,
  };
}

export function proposalViewOf(
  state: ApprovalCase,
  { judgement }: Proposal,
  viewer: Reviewer,
  now: string,
): ProposalView {
  const { facts, readAt, claims, requestedAt, history, decision, policyVersion } = judgement;
  const reviews = state.gates.filter(({ kind }) => kind === 'review');
  const gate = reviews.find(({ status }) => status === 'pending');
  const isDenied = allowsException(state);

  let obstacle;
  if (gate)
    obstacle = objectionToReview({ judgement, gate, now }, { decision: 'approved' }, viewer);
  else if (isDenied) obstacle = objectionToException(judgement, undefined, viewer);
  return {
    facts,
    readAt,
    claims,
    requestedAt,
    history,
    decision,
    policyVersion,
    approvals: reviews.map((review) => approvalViewOf(state.id, review, now)),
    obstacle: obstacle?.detail ?? null,
    allowsException: isDenied,
  };
}
