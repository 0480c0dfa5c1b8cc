// What the provider's record says about paying a quote. Both the rules and the checks go by it.
import type { CheckedPayment, PaymentCheck, Quote } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import type { Subject } from './tools.js';

export interface PaymentFinding {
  stance: 'supports' | 'refutes' | 'leaves_open';
  because: string;
}

const dayMs = 86_400_000;
/** A retry or a double click comes within days, and the next bill at least some weeks later. */
const duplicateWithinDays = 3;
const separateBillsFromDays = 25;

function describe({
  transactionId,
  capturedMinor,
  currency,
  chargedAt,
  status,
}: CheckedPayment): string {
  const amount = describeMoney(capturedMinor, currency ?? '');
  return `${transactionId} (${amount} on ${chargedAt?.slice(0, 10) ?? 'an unknown day'}, ${status})`;
}

function daysBetween(one: CheckedPayment, other: CheckedPayment): number {
  return Math.abs(Date.parse(one.chargedAt ?? '') - Date.parse(other.chargedAt ?? '')) / dayMs;
}

/** The order's totals can show an extra payment. Only its date tells it from the next bill. */
function judgeDuplicate(extra: CheckedPayment, kept: CheckedPayment[]): PaymentFinding {
  const [nearest] = kept
    .filter((payment) => daysBetween(payment, extra) >= 0)
    .sort((a, b) => daysBetween(a, extra) - daysBetween(b, extra));
  if (!nearest)
    return {
      stance: 'leaves_open',
      because: `The provider shows no other charge beside ${describe(extra)}.`,
    };

  const days = daysBetween(nearest, extra);
  const both = `The charges ${describe(nearest)} and ${describe(extra)}`;
  if (days <= duplicateWithinDays)
    return { stance: 'supports', because: `${both} are for one bill.` };
  const apart = `${both} lie ${Math.round(days)} days apart`;
  return days >= separateBillsFromDays
    ? { stance: 'refutes', because: `${apart}, like two bills.` }
    : { stance: 'leaves_open', because: `${apart}, and may be two bills.` };
}

export function paymentFindings(
  { claims }: Subject,
  quote: Quote,
  { payments }: PaymentCheck,
): PaymentFinding[] {
  if (!payments)
    return [{ stance: 'leaves_open', because: 'The payment provider could not be asked.' }];
  const kept = payments.filter(
    ({ transactionId, capturedMinor }) =>
      capturedMinor > 0 && !quote.payments.some(({ id }) => id === transactionId),
  );

  return quote.payments.map(({ id, amountMinor }): PaymentFinding => {
    const payment = payments.find(({ transactionId }) => transactionId === id);
    const amount = describeMoney(amountMinor, quote.currency);
    if (!payment || payment.currency !== quote.currency || payment.refundableMinor < amountMinor) {
      return {
        stance: 'leaves_open',
        because: `The provider does not show ${amount} as refundable on ${id}.`,
      };
    }
    if (claims.reason === 'duplicate_charge') return judgeDuplicate(payment, kept);
    return { stance: 'supports', because: `${amount} can go back to ${describe(payment)}.` };
  });
}
