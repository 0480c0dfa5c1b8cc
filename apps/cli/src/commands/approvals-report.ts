import type { ApprovalView, Review } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { asTable } from '../table.js';

function approvalsSoFar({ reviews, reviewersNeeded }: ApprovalView): string {
  return `${reviews.filter(({ decision }) => decision === 'approved').length} of ${reviewersNeeded}`;
}

function notesOn({ needsSenior, escalated, question, claim }: ApprovalView): string {
  const notes = [
    needsSenior ? 'for a senior' : escalated && 'overdue',
    question && `question ${question}`,
    claim && `claimed by ${claim.reviewerName}`,
  ];
  return notes.filter(Boolean).join(', ');
}

export function listApprovals(approvals: ApprovalView[]): string {
  return asTable([
    ['id', 'order', 'amount', 'reason', 'rules', 'approvals', 'deadline', 'notes'],
    ...approvals.map((approval) => [
      approval.id,
      approval.orderId,
      describeMoney(approval.amountMinor, approval.currency),
      approval.reason ?? '',
      approval.recommendation.rules
        .flatMap(({ id, verdict }) => (verdict === 'auto_approve' ? [] : id))
        .join(','),
      approvalsSoFar(approval),
      `${approval.deadline.slice(0, 16)}Z`,
      notesOn(approval),
    ]),
  ]);
}

export function describeApproval(approval: ApprovalView): string {
  const { currency, recommendation } = approval;
  const facts = [
    ['Approval', `${approval.id} (${approval.status})`],
    ['Case', approval.caseId],
    ['Order', approval.orderId],
    ['Amount', describeMoney(approval.amountMinor, currency)],
    ['Customer says', approval.reason ?? ''],
    ['Approvals', approvalsSoFar(approval)],
    ['Deadline', approval.deadline],
    ['Notes', notesOn(approval)],
  ];
  const arithmetic = (recommendation.quote?.arithmetic ?? []).map((step) => [step]);
  const rules = recommendation.rules.map((rule) => [rule.id, rule.verdict, rule.explanation]);
  const reviews = approval.reviews.map((review) => [
    review.at,
    review.reviewerName,
    review.decision,
    review.amountMinor === undefined ? '' : describeMoney(review.amountMinor, currency),
    [review.reason, review.question ?? []].flat().join(' Asked: ').replace(/\s+/g, ' '),
  ]);
  return [
    facts,
    [['arithmetic'], ...arithmetic],
    [['rule', 'verdict', 'why'], ...rules],
    [['reviewed', 'by', 'decision', 'amount', 'reason'], ...reviews],
  ]
    .filter((rows) => rows.length > 1)
    .map(asTable)
    .join('\n');
}

export function describeOutcome(decision: Review['decision'], approval: ApprovalView): string {
  const refund = `${describeMoney(approval.amountMinor, approval.currency)} on ${approval.orderId}`;
  const waits = approval.status === 'pending' ? ' It needs a second person.' : '';
  return {
    approved: `Approved ${refund}.${waits}`,
    rejected: `Rejected ${refund}.`,
    needs_review: `Passed ${refund} on to a senior reviewer.`,
    ask_customer: `The customer will be asked. ${refund} stays pending.`,
  }[decision];
}
