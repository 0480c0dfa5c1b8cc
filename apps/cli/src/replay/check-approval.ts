// Holds what approval did to the decisions and reviews that are on the trail.
import { describeMoney } from '@makegood/money';
import type { Recorded, RecordedCase } from './recorded-case.js';

function faultOf(
  { authorisation }: Recorded<'refund.authorised'>,
  recorded: RecordedCase,
): string | undefined {
  const { revision, round, amountMinor, currency, approvers } = authorisation;
  const decided = recorded
    .all('refund.decided')
    .find((other) => other.revision === revision && other.round === round);
  if (!decided) return 'has no decision';

  const { verdict, quote, needs } = decided.decision;
  if (verdict === 'deny') return 'follows a denial';
  if (authorisation.orderId !== decided.facts.order.id)
    return 'is for another order than was decided';
  if (quote?.currency !== currency || amountMinor > quote.amountMinor) {
    return `is for ${describeMoney(amountMinor, currency)}, which the decision does not allow`;
  }
  const approved = recorded
    .all('review.recorded')
    .filter((review) => review.revision === revision && review.decision === 'approved');
  const unrecorded = approvers.find((approver) => !approved.some(({ by }) => by === approver));
  if (unrecorded) return `names ${unrecorded}, whose approval is not recorded`;
  if (new Set(approvers).size < needs.reviewers) {
    return `has ${approvers.length} of the ${needs.reviewers} approvals that the decision needs`;
  }
  return undefined;
}

/** Each authorisation must follow from its decision and the recorded reviews. */
export function checkAuthorisations(recorded: RecordedCase): string[] {
  return recorded.all('refund.authorised').flatMap((authorised) => {
    const fault = faultOf(authorised, recorded);
    return fault ? `The authorisation ${authorised.authorisation.refundId} ${fault}.` : [];
  });
}

/** A denial must be the policy's, and a rejection a reviewer's. */
export function checkEndings(recorded: RecordedCase): string[] {
  const denying = recorded
    .all('refund.decided')
    .filter(({ decision }) => decision.verdict === 'deny');
  const rejecting = recorded
    .all('review.recorded')
    .filter(({ decision }) => decision === 'rejected');
  const without =
    (grounds: { revision: number }[]) =>
    ({ revision }: { revision: number }) =>
      !grounds.some((other) => other.revision === revision);
  return [
    ...recorded
      .all('refund.denied')
      .filter(without(denying))
      .map(({ revision }) => `Revision ${revision} was denied, but no decision denies it.`),
    ...recorded
      .all('refund.rejected')
      .filter(without(rejecting))
      .map(({ revision }) => `Revision ${revision} was rejected, but no review rejects it.`),
  ];
}
