// What the executor says about a signed proposal.
import { brakes, isHeld, type EventData } from '@makegood/contracts';
import { event, job } from '@makegood/messaging';
import { proposedLines, voidPendingGates } from './gates.js';
import { closeAsShadowed, escalate, startRound } from './progress.js';
import { newsOf, secondsFromNow, type Draft, type Proposal } from './proposal.js';
import { cancel, closeAsWithdrawn, propose } from './requests.js';
import { sampleForSpotCheck } from './spot-checks/sampling.js';

const maxReturnsForFacts = 3;
/** With the widening wait below, about a day. A pause or a held publication may last for ever. */
const maxHolds = 36;

function signedAs({ state: { proposal } }: Draft, refundId: string): Proposal | undefined {
  const isOut = proposal?.phase === 'signed' || proposal?.phase === 'cancelling';
  return isOut && proposal.refundId === refundId ? proposal : undefined;
}

function proposeNext(draft: Draft, options: { afterASend: boolean }): void {
  const { next } = draft.state;
  draft.state.next = null;
  if (next) propose(draft, next, options);
}

export function onCancelled(draft: Draft, { refundId }: { refundId: string }): void {
  const proposal = signedAs(draft, refundId);
  if (!proposal) return;
  const isWithdrawn = proposal.revision <= draft.state.withdrawnThrough;
  if (isWithdrawn) closeAsWithdrawn(draft, proposal);
  else escalate(draft, proposal, proposal.cancelledBecause ? 'signature_refused' : 'cancelled');
  proposeNext(draft, { afterASend: false });
}

/** It counts in any round, since a restored database may be behind the provider. */
export function onSent(draft: Draft, { revision }: { revision: number }, toldAt: string): void {
  const { state } = draft;
  const { proposal } = state;
  if (proposal?.revision !== revision || proposal.phase === 'sent') return;

  const { judgement } = proposal;
  const orderId = judgement.facts.order.id;
  voidPendingGates(draft);
  // The newer request that caused a cancellation may be decided only after this answer.
  state.sendUnknownUntil = proposal.phase === 'cancelling' ? draft.now : toldAt;
  proposal.phase = 'sent';
  state.sentOrderIds.push(orderId);
  if (judgement.decision.needs.return) {
    state.usedReceipts.push({ id: null, orderId, lines: proposedLines(judgement) });
  }
  sampleForSpotCheck(draft, proposal);
  proposeNext(draft, { afterASend: true });
}

function hold(draft: Draft, proposal: Proposal, returned: EventData<'refund.returned'>): void {
  const { cause, retryAt } = returned;
  const { revision, round } = proposal;
  proposal.phase = 'held';
  const brake = brakes.find((known) => known === cause);
  if (brake) draft.send.push(event('refund.held', { ...newsOf(proposal), brake }));
  // A change of the controls resumes it.
  if (cause === 'paused' && draft.controls.paymentsPaused) return;
  if (isHeld(proposal.publications, draft.controls)) return;

  proposal.holds += 1;
  if (proposal.holds > maxHolds) return escalate(draft, proposal, cause);
  const widened = secondsFromNow(draft, Math.min(2 ** proposal.holds / 8, 3600));
  const at = retryAt !== null && Date.parse(retryAt) > Date.parse(widened) ? retryAt : widened;
  draft.send.push(job('resume-refund', { revision, round }, { at }));
}

export function onReturned(draft: Draft, returned: EventData<'refund.returned'>): void {
  const proposal = signedAs(draft, returned.refundId);
  if (!proposal) return;
  if (proposal.phase === 'cancelling') return onCancelled(draft, returned);

  const { cause, retryAt } = returned;
  const canNeverFit = cause === 'daily_cap' && retryAt === null;
  if (cause === 'shadow_mode') closeAsShadowed(draft, proposal);
  else if (canNeverFit) escalate(draft, proposal, 'above_daily_cap');
  else if (cause === 'amount_not_payable') escalate(draft, proposal, cause);
  else if (cause !== 'facts_changed') hold(draft, proposal, returned);
  else {
    proposal.returnsForFacts += 1;
    if (proposal.returnsForFacts < maxReturnsForFacts) startRound(draft, proposal, cause);
    else escalate(draft, proposal, 'facts_keep_changing');
  }
}

export function onResume(draft: Draft, held: { revision: number; round: number }): void {
  const { proposal } = draft.state;
  const isThisHold = proposal?.revision === held.revision && proposal.round === held.round;
  if (!isThisHold || proposal.phase !== 'held') return;
  if (!isHeld(proposal.publications, draft.controls)) startRound(draft, proposal, 'brake_lifted');
}

/** The refused job may be a forgery and ours still live, so only a cancellation settles it. */
export function onSignatureRefused(draft: Draft): void {
  const { proposal } = draft.state;
  if (proposal?.phase === 'signed') cancel(draft, proposal, 'refused');
}
