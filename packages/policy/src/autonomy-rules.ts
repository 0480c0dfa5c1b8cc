// Whether a refund may go out with no person looking at it.
import {
  countsAsRefunded,
  identityLevels,
  type Claims,
  type Identity,
  type OrderFacts,
  type Quote,
} from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { allow, deny, review, reviewInternally, type Finding } from './finding.js';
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

  const { automaticUpToMinor, twoReviewersAboveMinor, denyAboveMinor } = limits;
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
  if (denyAboveMinor !== null && total > denyAboveMinor) {
    const explanation = compare('and the policy denies above', denyAboveMinor);
    findings.push({ ...deny('above_maximum', explanation, { code: 'policy' }), internal: true });
  }
  return findings;
}

export function judgeClaims(policy: Policy, identity: Identity, claims: Claims): Finding[] {
  const { identityBelow, confidenceBelow, reasons, failedVerifications } = policy.review;
  const findings: Finding[] = [];

  if (identityLevels.indexOf(identity) < identityLevels.indexOf(identityBelow)) {
    findings.push(review('weak_identity', `The identity is ${identity}, below ${identityBelow}.`));
  }
  if (claims.confidence < confidenceBelow) {
    const explanation = `The classifier's confidence is ${claims.confidence}, below ${confidenceBelow}.`;
    findings.push(reviewInternally('low_confidence', explanation));
  }
  const failures = claims.failedVerifications ?? 0;
  if (failedVerifications !== undefined && failures >= failedVerifications) {
    const explanation = `Wrong answers before the challenge was passed: ${failures}.`;
    findings.push(reviewInternally('failed_verifications', explanation));
  }
  if (claims.disputed) {
    findings.push(review('disputed', 'A denial is contested, or the reason has changed.'));
  }
  if (claims.reason !== null && reasons.includes(claims.reason)) {
    const explanation = `The reason ${claims.reason} always goes to a reviewer.`;
    findings.push(reviewInternally('reviewed_reason', explanation));
  }
  return findings;
}
