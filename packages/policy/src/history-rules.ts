// What the customer has done before. A customer is never told of these rules.
import type { Claims, HistoryEntry, Quote } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { daysToMs } from './days.js';
import { reviewInternally, type Finding } from './finding.js';
import type { HistoryLimit } from './policy-file.js';
import type { Policy } from './policy.js';

/** Entries after the request count too, or tickets sent together could each miss the others. */
function within(days: number, requestedMs: number, entries: HistoryEntry[]): HistoryEntry[] {
  const sinceMs = requestedMs - daysToMs(days);
  return entries.filter(({ at }) => Date.parse(at) >= sinceMs);
}

function judgeValue(
  policy: Policy,
  quote: Quote,
  refunds: HistoryEntry[],
  requestedMs: number,
): Finding[] {
  const { currency } = quote;
  const { days, aboveMinor } = policy.review.refundedValue ?? {};
  if (days === undefined || !aboveMinor) return [];
  const limitMinor = aboveMinor[currency];
  if (limitMinor === undefined) {
    return [
      reviewInternally('refunded_value', `review.refundedValue has no limit for ${currency}.`),
    ];
  }

  const totalMinor = within(days, requestedMs, refunds)
    .filter((entry) => entry.currency === currency)
    .reduce((sum, { amountMinor }) => sum + BigInt(amountMinor), BigInt(quote.amountMinor));
  if (totalMinor <= limitMinor) return [];
  const [total, limit] = [totalMinor, limitMinor].map((minor) => describeMoney(minor, currency));
  const explanation = `The customer's refunds in ${days} days would total ${total}, above ${limit}.`;
  return [reviewInternally('refunded_value', explanation)];
}

export function judgeHistory(
  policy: Policy,
  { claims, quote }: { claims: Claims; quote: Quote | null },
  history: HistoryEntry[],
  requestedMs: number,
): Finding[] {
  function judge(
    id: string,
    noun: string,
    limit: HistoryLimit | undefined,
    entries: HistoryEntry[],
  ): Finding[] {
    if (!limit) return [];
    const count = within(limit.days, requestedMs, entries).length;
    if (count < limit.count) return [];
    const explanation = `The customer's ${noun} in ${limit.days} days: ${count}. Review starts at ${limit.count}.`;
    return [reviewInternally(id, explanation)];
  }

  const { otherRefunds, disputes: disputeLimit, notReceivedClaims } = policy.review;
  const refunds = history.filter(({ kind }) => kind === 'request' || kind === 'outside_refund');
  const disputes = history.filter(({ kind }) => kind === 'dispute');
  const repeats =
    claims.reason === 'not_received'
      ? refunds.filter(({ reason }) => reason === 'not_received')
      : [];
  return [
    ...judge('frequent_refunds', 'other refunds', otherRefunds, refunds),
    ...(quote ? judgeValue(policy, quote, refunds, requestedMs) : []),
    ...judge('earlier_disputes', 'disputes', disputeLimit, disputes),
    ...judge('repeated_not_received', 'other claims of a lost parcel', notReceivedClaims, repeats),
  ];
}

/** Asking again, on any ticket, must get round neither a reviewer nor a return. */
export function judgeEarlierRequests(
  { waitFor }: Policy,
  { orderId, claims, quote }: { orderId: string; claims: Claims; quote: Quote | null },
  history: HistoryEntry[],
): Finding[] {
  const isAskedFor = (id: string): boolean =>
    quote?.lines.some(({ lineId }) => lineId === id) ?? false;
  const earlier = history.filter(
    (entry) => entry.orderId === orderId && entry.lineIds?.some(isAskedFor),
  );
  const needsReturn = ({ reason }: Pick<HistoryEntry, 'reason'>): boolean =>
    waitFor.return.some((listed) => listed === reason);

  const findings: Finding[] = [];
  if (earlier.some(({ kind }) => kind === 'rejected')) {
    findings.push(
      reviewInternally('earlier_rejection', 'A reviewer has rejected a request for these lines.'),
    );
  }
  if (!needsReturn(claims) && earlier.some(needsReturn)) {
    const explanation = 'An earlier request for these lines gave a reason that needs a return.';
    findings.push(reviewInternally('reason_changed', explanation));
  }
  return findings;
}
