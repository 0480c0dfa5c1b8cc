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

function open(because: string): PaymentFinding {
  return { stance: 'leaves_open', because };
}

/** The order's totals can show an extra payment. Only its date tells it from the next bill. */
function judgeDuplicate(
  extra: CheckedPayment,
  payments: CheckedPayment[],
  quote: Quote,
): PaymentFinding {
  const others = payments
    .filter(
      (payment) =>
        payment !== extra && payment.refundableMinor > 0 && daysBetween(payment, extra) >= 0,
    )
    .sort((a, b) => daysBetween(a, extra) - daysBetween(b, extra));
  const [nearest] = others;
  if (!nearest) return open(`The provider shows no other charge beside ${describe(extra)}.`);

  // Split tender pays one bill with several charges.
  const kept = others.filter(
    (payment) =>
      daysBetween(payment, extra) <= duplicateWithinDays &&
      !quote.payments.some(({ id }) => id === payment.transactionId),
  );
  if (kept.reduce((sum, { capturedMinor }) => sum + capturedMinor, 0) >= extra.capturedMinor) {
    return {
      stance: 'supports',
      because: `The charges ${[...kept, extra].map(describe).join(' and ')} are for one bill.`,
    };
  }

  const days = daysBetween(nearest, extra);
  const apart = `The charges ${describe(nearest)} and ${describe(extra)} lie ${Math.round(days)} days apart`;
  return days >= separateBillsFromDays
    ? { stance: 'refutes', because: `${apart}, like two bills.` }
    : open(`${apart}, and ${extra.transactionId} may be a bill of its own.`);
}

/** Only the payments that the shop lists can be looked up, and it may have missed a second. */
function judgeUnquotedDuplicate(payments: CheckedPayment[]): PaymentFinding {
  const charged = payments.filter(({ capturedMinor }) => capturedMinor > 0);
  return charged.length > 1
    ? {
        stance: 'refutes',
        because: `None of the charges ${charged.map(describe).join(' and ')} is left to refund as a duplicate.`,
      }
    : open("The shop's order lists no second charge. The provider may still have one.");
}

export function paymentFindings(
  { claims, decision: { quote } }: Subject,
  { payments }: PaymentCheck,
): PaymentFinding[] {
  if (!payments) return [open('The payment provider could not be asked.')];
  const claimsADuplicate = claims.reason === 'duplicate_charge';
  if (!quote) return claimsADuplicate ? [judgeUnquotedDuplicate(payments)] : [];

  return quote.payments.map(({ id, amountMinor }): PaymentFinding => {
    const payment = payments.find(({ transactionId }) => transactionId === id);
    const amount = describeMoney(amountMinor, quote.currency);
    if (!payment || payment.currency !== quote.currency || payment.refundableMinor < amountMinor) {
      return open(`The provider does not show ${amount} as refundable on ${id}.`);
    }
    if (claimsADuplicate) return judgeDuplicate(payment, payments, quote);
    return { stance: 'supports', because: `${amount} can go back to ${describe(payment)}.` };
  });
}

export function allTake(stance: PaymentFinding['stance'], findings: PaymentFinding[]): boolean {
  return findings.length > 0 && findings.every((finding) => finding.stance === stance);
}

export function sentencesOf(findings: PaymentFinding[]): string[] {
  return findings.map(({ because }) => because);
}
