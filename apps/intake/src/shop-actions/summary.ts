import { treatmentOf, type Case, type Handover } from '@makegood/conversation';
import { describeMoney } from '@makegood/money';

/** Plain text for the person who takes over, so that they need not read the trail first. */
export function summarise(state: Case, { cause }: Handover, lastMessage: string): string {
  const { request, decision, refunds, waitingFor } = state;
  const lines = [treatmentOf(cause).summary];
  if (request?.orderRef) lines.push(`Order, as the customer gave it: ${request.orderRef}.`);
  if (request?.reason) lines.push(`Reason given: ${request.reason.replaceAll('_', ' ')}.`);
  if (decision) {
    const amount = decision.currency && describeMoney(decision.amountMinor, decision.currency);
    lines.push(`Policy: ${decision.verdict.replace('_', ' ')}${amount ? `, for ${amount}` : ''}.`);
  }
  for (const { kind } of waitingFor) lines.push(`A proposed refund is waiting for its ${kind}.`);
  for (const { refundId, amountMinor, currency, status } of refunds) {
    const amount = describeMoney(amountMinor, currency);
    lines.push(`Refund ${refundId} of ${amount}: ${status.replace('_', ' ')}.`);
  }
  if (refunds.length === 0) lines.push('Makegood has sent no refund on this ticket so far.');
  return [...lines, '', "The customer's last message:", lastMessage].join('\n');
}
