import type { ApprovalView, Principal } from '@makegood/contracts';

export type Reviewer = Pick<Principal, 'id' | 'senior'>;
type Place = Pick<ApprovalView, 'id' | 'deadline'>;

export function isApprovedBy({ reviews }: ApprovalView, { id }: Reviewer): boolean {
  return reviews.some(({ reviewer, decision }) => reviewer === id && decision === 'approved');
}

export function approvalsGiven({ reviews }: ApprovalView): number {
  return reviews.filter(({ decision }) => decision === 'approved').length;
}

function waitsFor(approval: ApprovalView, reviewer: Reviewer): boolean {
  const { status, claim, needsSenior, question } = approval;
  if (status !== 'pending' || question === 'asked' || isApprovedBy(approval, reviewer))
    return false;
  return (!claim || claim.reviewer === reviewer.id) && (!needsSenior || reviewer.senior);
}

/** A case that has left the queue keeps its place by its deadline. */
export function around(
  queue: ApprovalView[],
  place: Place,
): { before: ApprovalView[]; after: ApprovalView[] } {
  const index = queue.findIndex(({ id }) => id === place.id);
  if (index >= 0) return { before: queue.slice(0, index), after: queue.slice(index + 1) };
  const isEarlier = ({ deadline }: Place): boolean =>
    Date.parse(deadline) < Date.parse(place.deadline);
  return { before: queue.filter(isEarlier), after: queue.filter((each) => !isEarlier(each)) };
}

/** The next that this reviewer can decide. After the last, the queue starts over. */
export function nextTurn(
  queue: ApprovalView[],
  reviewer: Reviewer,
  place?: Place,
): ApprovalView | undefined {
  const { before, after } = place ? around(queue, place) : { before: [], after: queue };
  return [...after, ...before].find((approval) => waitsFor(approval, reviewer));
}
