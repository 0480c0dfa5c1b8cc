// Holds what approval did to the decisions and reviews that are on the trail.
import { ledgerReports, type Authorisation } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import type { Recorded, RecordedCase } from './recorded-case.js';

function faultOfApprovals(
  { revision, round, amountMinor, currency, approvers }: Authorisation,
  needed: number,
  recorded: RecordedCase,
): string | undefined {
  const approvals = recorded
    .all('review.recorded')
    .filter((review) => review.revision === revision && review.round <= round)
    .filter(({ decision }) => decision === 'approved');
  for (const approver of approvers) {
    const approval = approvals.findLast(({ by }) => by === approver);
    if (!approval) return `names ${approver}, whose approval is not recorded`;
    if (amountMinor > (approval.amountMinor ?? Infinity)) {
      return `is for ${describeMoney(amountMinor, currency)}, which is more than ${approver} approved`;
    }
  }
  if (new Set(approvers).size >= needed) return undefined;
  return `has ${approvers.length} of the ${needed} approvals that the decision needs`;
}

function faultOf(
  { authorisation }: Recorded<'refund.authorised'>,
  recorded: RecordedCase,
): string | undefined {
  const { revision, round, amountMinor, currency } = authorisation;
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
  const isConfirmed = recorded
    .all('signal.received')
    .some(
      (signal) => signal.revision === revision && signal.kind === 'confirmation' && signal.opened,
    );
  if (needs.confirmation && !isConfirmed) return "lacks the customer's confirmation";
  return faultOfApprovals(authorisation, needs.reviewers, recorded);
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

/** A service's only event on a case leaves no gap when it is missing, but the others act on it. */
export function checkDecisionsExist(recorded: RecordedCase): string[] {
  const decided = recorded.all('refund.decided').map(({ revision }) => revision);
  const actedOn = recorded
    .all(
      'refund.waiting',
      'refund.held',
      'refund.shadowed',
      'refund.escalated',
      'refund.expired',
      'refund.withdrawn',
    )
    .filter(({ decision }) => decision !== null)
    .map(({ revision }) => revision);
  return [...new Set(actedOn)]
    .filter((revision) => !decided.includes(revision))
    .map((revision) => `Approval acted on revision ${revision}, whose decision is not recorded.`);
}

/** No money may have gone without an authorisation. */
export function checkPayments(recorded: RecordedCase): string[] {
  const authorised = recorded.all('refund.authorised').map((it) => it.authorisation.refundId);
  const adopted = recorded.all('refund.adopted').map(({ refundId }) => refundId);
  const sent = recorded.all(...ledgerReports).map(({ refundId }) => refundId);
  return [...new Set(sent)]
    .filter((refundId) => !authorised.includes(refundId))
    .map((refundId) => {
      const how = adopted.includes(refundId)
        ? 'adopted from the provider, as after a restore'
        : 'sent';
      return `The refund ${refundId} was ${how}, and its authorisation is not recorded.`;
    });
}
