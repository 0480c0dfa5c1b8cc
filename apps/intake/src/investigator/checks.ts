// Code's own look at advice, whoever gave it.
import type { Evidence, PaymentCheck } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import type { Advice } from './advice.js';
import { paymentFindings } from './payment-findings.js';
import type { Subject } from './tools.js';

export interface Known {
  evidence: ReadonlyMap<string, Evidence>;
  paymentCheck: PaymentCheck;
  contradictions: string[];
}

function faultsOfApproval({ amountMinor }: Advice, subject: Subject, known: Known): string[] {
  const { quote } = subject.decision;
  if (!quote) return ['It approves, and nothing can be paid.'];
  const faults = paymentFindings(subject, quote, known.paymentCheck)
    .filter(({ stance }) => stance !== 'supports')
    .map(({ because }) => because);
  if (!amountMinor) faults.push('It approves, and names no amount.');
  else if (amountMinor > quote.amountMinor) {
    faults.push(
      `Its amount is above the ${describeMoney(quote.amountMinor, quote.currency)} that can be paid.`,
    );
  }
  return faults;
}

/** A sentence for each check that fails. */
export function failedChecksOf(advice: Advice, subject: Subject, known: Known): string[] {
  const { action, rule, evidence, lacks } = advice;
  const faults: string[] = [];
  if (!subject.decision.rules.some(({ id }) => id === rule)) {
    faults.push(`No rule "${rule}" applies to this request.`);
  }
  const unread = evidence.filter((id) => !known.evidence.has(id));
  if (unread.length > 0) faults.push(`It cites what was not read: ${unread.join(', ')}.`);
  if (evidence.length === 0) faults.push('It cites no evidence.');

  if (action === 'needs_more_info') {
    return lacks.length > 0 ? faults : [...faults, 'It does not say what it lacks.'];
  }
  const ofApproval = action === 'approve_refund' ? faultsOfApproval(advice, subject, known) : [];
  return [...faults, ...ofApproval, ...known.contradictions];
}
