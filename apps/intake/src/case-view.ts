import type { CaseView } from '@makegood/contracts';
import type { Case } from '@makegood/conversation';

/** The case as the shop's staff see it. It names internal rules, so it is not for customers. */
export function viewOf(state: Case): CaseView {
  return {
    id: state.id,
    ticketId: state.ticketId,
    state: state.state,
    intent: state.intent,
    orderRef: state.request?.orderRef ?? null,
    reason: state.request?.reason ?? null,
    decision: state.decision,
    refunds: state.refunds.map((refund) => ({
      id: refund.refundId,
      providerRefundId: refund.legs[0]?.providerRefundId ?? null,
      orderId: refund.orderId,
      status: refund.status,
      amountMinor: refund.amountMinor,
      paidMinor: refund.paidMinor,
      currency: refund.currency,
      legs: refund.legs,
    })),
    replies: state.replies.flatMap(({ id, text, sentAt }) =>
      text !== null && sentAt !== null ? { id, text, sentAt } : [],
    ),
    waitingFor: state.waitingFor.map(({ kind, correlationKey }) => ({ kind, correlationKey })),
    publications: state.publications,
    escalation: state.escalations.at(-1) ?? null,
    handovers: state.handovers.map(({ kind, cause, status, ticketId }) => ({
      kind,
      cause,
      status,
      ticketId,
    })),
    takenOver: state.takenOver,
    erasedAt: state.erasedAt ?? null,
    updatedAt: state.updatedAt,
  };
}
