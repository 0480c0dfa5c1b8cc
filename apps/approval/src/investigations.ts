import { job, type Outgoing } from '@makegood/messaging';
import type { ApprovalCase } from '@makegood/proposal';

/** Asks for each new review to be investigated. The review does not wait for that. */
export function investigationsFor(
  before: ApprovalCase,
  { gates, proposal }: ApprovalCase,
): Outgoing[] {
  if (!proposal) return [];
  const { revision, requestedAt, facts, claims, history, decision, publication } =
    proposal.judgement;
  return gates
    .filter(({ kind, status }) => kind === 'review' && status === 'pending')
    .filter(({ id }) => !before.gates.some((known) => known.id === id))
    .map(({ id: approvalId }) =>
      job('open-investigation', {
        approvalId,
        revision,
        requestedAt,
        facts,
        claims,
        history,
        decision,
        publication,
      }),
    );
}
