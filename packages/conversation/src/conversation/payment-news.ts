// What the executor says about a refund. It counts whatever has become of the request.
import { isDeepStrictEqual } from 'node:util';
import type { RefundSummary } from '@makegood/contracts';
import { job } from '@makegood/messaging';
import { openRequest, openRequestAt, type Case } from './case.js';
import type { Draft } from './draft.js';
import type { HandoverCause } from './handover-causes.js';
import { wordingForRefund } from './refund-standing.js';

/** Most doubts end sooner than this, and then the customer needs only the outcome. */
const patienceHours = 8 / 3600;

const troubleWith: Partial<Record<RefundSummary['status'], HandoverCause>> = {
  unresolved: 'refund_unresolved',
  failed: 'refund_failed',
  partly_paid: 'refund_failed',
};

function isTrouble(cause: HandoverCause): boolean {
  return Object.values(troubleWith).includes(cause);
}

function isSuperseded({ request }: Case, { revision, orderId }: RefundSummary): boolean {
  return (
    request?.purpose === 'refund' && request.revision !== revision && request.orderRef !== orderId
  );
}

function tellOf(draft: Draft, refund: RefundSummary): void {
  const { replies } = draft.state;
  const wording = wordingForRefund(refund, { isEarlier: isSuperseded(draft.state, refund) });
  const lastSaid = replies.findLast(({ refundId }) => refundId === refund.refundId);
  const isNews =
    lastSaid?.template !== wording.template || !isDeepStrictEqual(lastSaid.values, wording.values);
  if (isNews) draft.say({ ...wording, refundId: refund.refundId });
}

export function onPaymentNews(draft: Draft, refund: RefundSummary): void {
  const { state } = draft;
  const known = state.refunds.find(({ refundId }) => refundId === refund.refundId);
  if (known && known.version >= refund.version) return;
  state.refunds = [...state.refunds.filter((other) => other !== known), refund].sort(
    (one, other) => one.revision - other.revision,
  );

  const open = openRequestAt(state, refund.revision);
  if (open) draft.close(open, 'sent');
  if (state.request?.revision === refund.revision) {
    state.request.outcome = 'sent';
    state.request.standing = wordingForRefund(refund);
  }
  if (known?.status === refund.status && known.paidMinor === refund.paidMinor) return;

  const { status, refundId } = refund;
  if (status === 'in_doubt') {
    const at = draft.inHours(patienceHours);
    draft.send.push(job('tell-of-delay', { refundId }, { at, key: `delay/${refundId}` }));
  } else tellOf(draft, refund);

  // These end only when the money is accounted for, or when a person hands the case back.
  const troubles = state.refunds.map((other) => troubleWith[other.status]);
  const isOver = (cause: HandoverCause): boolean => isTrouble(cause) && !troubles.includes(cause);
  state.escalations = state.escalations.filter((cause) => !isOver(cause));
  const trouble = troubleWith[status];
  if (trouble) return draft.handOver(trouble);

  // A newer request has the say on the state, unless it was only a question.
  const isBusy = openRequest(state) !== undefined || state.question !== null;
  const isLatest =
    state.request?.purpose !== 'refund' || state.request.revision === refund.revision;
  if (isBusy || (!isLatest && state.state === 'denied')) return;
  if (state.escalations.some(isTrouble)) draft.move('handed_over');
  else draft.reopenAndMove(status === 'succeeded' ? 'paid' : 'paying');
}

export function onDelay(draft: Draft, refundId: string): void {
  const refund = draft.state.refunds.find((candidate) => candidate.refundId === refundId);
  if (refund?.status === 'in_doubt') tellOf(draft, refund);
}
