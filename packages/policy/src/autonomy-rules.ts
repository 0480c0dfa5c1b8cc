// Whether a refund may go out with no person looking at it.
import {
  countsAsRefunded,
  identityLevels,
  type Claims,
  type HistoryEntry,
  type Identity,
  type OrderFacts,
  type Quote,
} from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { daysToMs } from './days.js';
import { allow, review, reviewInternally, type Finding } from './finding.js';
import type { HistoryLimit } from './policy-file.js';
import type { Policy } from './policy.js';

export const twoReviewersRule = 'two_reviewers';

/** Limits apply to the order's refunds in total, so splitting a request gains nothing. */
export function judgeAmount(policy: Policy, order: OrderFacts, quote: Quote): Finding[] {
  const { currency } = order;
  const limits = policy.limits[currency];
  if (!limits) return [reviewInternally('no_limit', `The policy has no limit for ${currency}.`)];

  const total = order.refunds
    .filter(countsAsRefunded)
    .reduce((sum, { amountMinor }) => sum + BigInt(amountMinor), BigInt(quote.amountMinor));
  const compare = (relation: string, limitMinor: number): string =>
    `The order's refunds would total ${describeMoney(total, currency)}, ${relation} ${describeMoney(limitMinor, currency)}.`;

  const { automaticUpToMinor, twoReviewersAboveMinor } = limits;
  if (total <= automaticUpToMinor) {
    const explanation = compare('within the automatic limit of', automaticUpToMinor);
    return [{ ...allow('within_limit', explanation), internal: true }];
  }

  const findings = [
    reviewInternally('above_limit', compare('above the automatic limit of', automaticUpToMinor)),
  ];
  if (twoReviewersAboveMinor !== null && total > twoReviewersAboveMinor) {
    const explanation = compare('and two reviewers are needed above', twoReviewersAboveMinor);
    findings.push(reviewInternally(twoReviewersRule, explanation));
  }
  return findings;
}

export function judgeClaims(policy: Policy, identity: Identity, claims: Claims): Finding[] {
  const { identityBelow, confidenceBelow, reasons } = policy.review;
  const findings: Finding[] = [];

  if (identityLevels.indexOf(identity) < identityLevels.indexOf(identityBelow)) {
    findings.push(review('weak_identity', `The identity is ${identity}, below ${identityBelow}.`));
  }
  if (claims.confidence < confidenceBelow) {
    const explanation = `The classifier's confidence is ${claims.confidence}, below ${confidenceBelow}.`;
    findings.push(reviewInternally('low_confidence', explanation));
  }
  if (claims.disputed) {
    findings.push(review('disputed', 'The customer disputes a denial, or has changed the reason.'));
  }
  if (claims.reason !== null && reasons.includes(claims.reason)) {
    const explanation = `The reason ${claims.reason} always goes to a reviewer.`;
    findings.push(reviewInternally('reviewed_reason', explanation));
  }
  return findings;
}

export function judgeHistory(
  policy: Policy,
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
    // Entries after the request count too, or tickets sent together could each miss the others.
    const sinceMs = requestedMs - daysToMs(limit.days);
    const count = entries.filter(({ at }) => Date.parse(at) >= sinceMs).length;
    if (count < limit.count) return [];
    const explanation = `The customer's ${noun} in ${limit.days} days: ${count}. Review starts at ${limit.count}.`;
    return [reviewInternally(id, explanation)];
  }

  const refunds = history.filter(({ kind }) => kind !== 'dispute');
  const disputes = history.filter(({ kind }) => kind === 'dispute');
  return [
    ...judge('frequent_refunds', 'other refunds', policy.review.otherRefunds, refunds),
    ...judge('earlier_disputes', 'disputes', policy.review.disputes, disputes),
  ];
}
