import type { UncertainAction, Uncertainty } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { asTable } from '../table.js';

const explanations: Record<Uncertainty, string> = {
  sends_exhausted: 'three sends brought no receipt, and the provider lists no refund',
  key_expired: 'no refund was found, and its key is too old for a safe resend',
  no_idempotency: 'no refund was found, and this provider cannot be sent one twice safely',
  changed_outside: 'a refund by hand or a dispute came while it was in doubt',
  provider_unreachable: 'ten look-ups in a row failed',
  receipt_differs: "the provider's refund is not the one that was asked for",
  paid_twice: 'the provider has more than one refund for it',
  paid_after_settlement: 'the refund turned up after it was settled as not paid',
  missing_at_provider: 'the ledger had it as made, and the provider does not',
};

export function listActions(actions: UncertainAction[]): string {
  return asTable([
    ['id', 'order', 'amount', 'cause', 'state'],
    ...actions.map(({ id, orderId, amountMinor, currency, cause, legStatus }) => [
      id,
      orderId,
      describeMoney(amountMinor, currency),
      cause,
      legStatus,
    ]),
  ]);
}

function factsOf(action: UncertainAction): string[][] {
  const { providerRefundId, providerMinor, currency } = action;
  const atProvider = providerRefundId
    ? `${providerRefundId}, ${describeMoney(providerMinor ?? 0, currency)}`
    : 'no refund found';
  const mayBeUnpaid = action.status === 'open' && !providerRefundId;
  return [
    ['Action', `${action.id} (${action.status})`],
    ['Cause', `${action.cause}: ${explanations[action.cause]}`],
    ['State', action.legStatus],
    ['Case', action.caseId],
    ['Order', action.orderId],
    ['Asked for', `${describeMoney(action.amountMinor, currency)} back to ${action.paymentId}`],
    ['Key', action.idempotencyKey],
    ['Provider', atProvider],
    ...(mayBeUnpaid ? [['Quiet until', action.notPaidAllowedAt]] : []),
  ];
}

export function describeAction(action: UncertainAction): string {
  const attempts = action.attempts.map((attempt) => [
    attempt.at,
    attempt.call,
    attempt.answer,
    attempt.detail ?? '',
    attempt.providerRefundId ?? '',
    String(attempt.latencyMs),
  ]);
  const settlements = action.settlements.map(({ at, outcome, operator, reason }) => [
    at,
    outcome,
    operator,
    reason.replace(/\s+/g, ' '),
  ]);
  const tables = [
    factsOf(action),
    [['called', 'call', 'answer', 'detail', 'refund', 'ms'], ...attempts],
    [['settled', 'outcome', 'operator', 'reason'], ...settlements],
  ];
  return tables
    .filter((rows) => rows.length > 1)
    .map(asTable)
    .join('\n');
}
