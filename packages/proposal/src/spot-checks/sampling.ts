// Which of the policy's automatic approvals are judged by a person, so that they stay measured.
import { job, type Outgoing } from '@makegood/messaging';
import { v5 as nameBasedId } from 'uuid';
import { percentileOf } from '../percentile.js';
import type { Draft, Gate, Proposal } from '../proposal.js';

function checkOf({ state }: Draft, { revision, judgement }: Proposal, agreed?: boolean): Outgoing {
  const { facts, decision, claims } = judgement;
  return job('open-spot-check', {
    id: nameBasedId(`spot-check/${revision}`, state.id),
    revision,
    orderId: facts.order.id,
    amountMinor: decision.quote?.amountMinor ?? 0,
    currency: facts.order.currency,
    reason: claims.reason,
    agreed,
  });
}

/** For a refund that has gone out. */
export function sampleForSpotCheck(draft: Draft, proposal: Proposal): void {
  if (proposal.judgement.decision.verdict !== 'auto_approve') return;
  // Drawn apart from the rollout, whose share would otherwise hold the whole sample.
  const percentile = percentileOf(`spot-check/${draft.state.id}/${proposal.revision}`);
  if (percentile < draft.controls.spotCheckPercent) draft.send.push(checkOf(draft, proposal));
}

/** A review that only the rollout asked for is a spot check made beforehand. */
export function countRolloutReview(draft: Draft, proposal: Proposal, gate: Gate): void {
  const { rules, quote } = gate.decision;
  const wouldBeAutomatic = rules.every(
    ({ id, verdict }) => verdict === 'auto_approve' || id === 'rollout',
  );
  if (proposal.beforeAPerson !== 'rollout' || !wouldBeAutomatic) return;
  const agreed = gate.status === 'approved' && proposal.approvedMinor === quote?.amountMinor;
  draft.send.push(checkOf(draft, proposal, agreed));
}
