// Where a refund stands, in words and in states. Success is only ever taken from the ledger.
import type { Denial, EarlierRefund, RefundSummary } from '@makegood/contracts';
import { money, type Wording } from '../replies/wording.js';
import { isUnverified, type Case } from './case.js';
import type { Draft } from './draft.js';

export function wordingForRefund(refund: RefundSummary, { isEarlier = false } = {}): Wording {
  const { status, currency, orderId: order } = refund;
  const refundId = refund.legs
    .filter((leg) => leg.status === 'succeeded')
    .map(({ providerRefundId }) => providerRefundId)
    .join(', ');
  const paid = { order, refundId, amount: money(refund.paidMinor, currency) };
  const owed = { order, amount: money(refund.amountMinor, currency) };

  if (status === 'succeeded') {
    return { template: isEarlier ? 'earlier_refund_paid' : 'refunded', values: paid };
  }
  if (status === 'partly_paid' && refund.paidMinor > 0) {
    const rest = money(refund.amountMinor - refund.paidMinor, currency);
    return { template: 'refund_partly_paid', values: { ...paid, rest } };
  }
  if (status === 'failed') return { template: 'refund_failed', values: owed };
  if (status === 'unresolved' || status === 'partly_paid') {
    return { template: 'refund_unresolved', values: owed };
  }
  return { template: isEarlier ? 'earlier_refund_sent' : 'refund_pending', values: owed };
}

/** For refunds that this ticket did not make. One that is only reserved is never called paid. */
export function wordingForEarlier(
  order: string,
  currency: string,
  refunds: EarlierRefund[],
): Wording[] {
  const templates = {
    succeeded: 'already_refunded',
    pending: 'already_in_progress',
    requires_action: 'already_in_progress',
  } as const;
  return (['already_refunded', 'already_in_progress'] as const).flatMap((template) => {
    const alike = refunds.filter(
      ({ status }) =>
        status !== 'failed' && status !== 'canceled' && templates[status] === template,
    );
    if (alike.length === 0) return [];
    const amountMinor = alike.reduce((sum, refund) => sum + refund.amountMinor, 0);
    const refundId = alike.map(({ id }) => id).join(', ');
    return { template, values: { order, refundId, amount: money(amountMinor, currency) } };
  });
}

export function wordingForDenial(state: Case, denial: Denial): Wording[] {
  const order = state.request?.orderRef ?? '';
  const plain: Wording[] = [{ template: 'denied', values: { order } }];
  if (isUnverified(state)) return plain;
  switch (denial.code) {
    case 'outside_window': {
      const date = { date: denial.closedAt, timeZone: denial.timeZone };
      const values = { order, days: String(denial.windowDays), date };
      return [{ template: 'denied_outside_window', values }];
    }
    case 'already_refunded': {
      const wordings = wordingForEarlier(order, denial.currency, denial.refunds);
      return wordings.length > 0 ? wordings : plain;
    }
    case 'open_dispute':
      return [{ template: 'denied_open_dispute', values: { order } }];
    case 'nothing_to_refund':
      return [{ template: 'denied_nothing_to_refund', values: { order } }];
    case 'policy':
      return plain;
  }
}

/** Says again where the request stands, because the customer asked. */
export function restate(draft: Draft): void {
  draft.say(draft.state.request?.standing ?? { template: 'still_checking' });
}

/** The state of a case with nothing open: that of its last refund, if it has one. */
export function comeToRest(draft: Draft): void {
  const { refunds, escalations } = draft.state;
  const status = refunds.at(-1)?.status;
  draft.dropQuestion();
  if (escalations.length > 0) draft.move('handed_over');
  else if (status === 'succeeded') draft.reopenAndMove('paid');
  else if (status === 'pending' || status === 'in_doubt') draft.reopenAndMove('paying');
  else draft.reopenAndMove('answered');
}
