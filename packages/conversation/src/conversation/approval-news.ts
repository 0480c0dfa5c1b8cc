// What approval says about a proposal. Each event can be read without those before it.
import { isDeepStrictEqual } from 'node:util';
import type { EventData } from '@makegood/contracts';
import type { MessageOf } from '@makegood/messaging';
import { money, type Wording } from '../replies/wording.js';
import { isUnverified, notePublication, openRequestAt, type Request } from './case.js';
import type { Draft } from './draft.js';
import { comeToRest, wordingForDenial } from './refund-standing.js';

export const approvalEvents = [
  'refund.waiting',
  'gate.overdue',
  'refund.authorised',
  'refund.held',
  'refund.denied',
  'refund.rejected',
  'refund.withdrawn',
  'refund.expired',
  'refund.shadowed',
  'refund.escalated',
] as const;
export type ApprovalEvent = MessageOf<(typeof approvalEvents)[number]>;

/** What can be said at each gate without an item or an amount. */
const withoutDetails = {
  confirmation: 'confirm_request',
  return: 'waiting_for_goods',
  review: 'waiting_for_review',
} as const;

function tell(draft: Draft, request: Request, wording: Wording): void {
  if (isDeepStrictEqual(wording, request.standing)) return;
  request.standing = wording;
  draft.say(wording);
}

function onWaiting(draft: Draft, request: Request, gate: EventData<'refund.waiting'>): void {
  const { kind, correlationKey, revision, decision } = gate;
  const order = request.orderRef ?? '';
  const quote = decision?.quote;
  draft.state.waitingFor = [{ kind, correlationKey, since: draft.now }];
  draft.move(`${kind}_needed`);
  if (kind === 'review' || !quote || isUnverified(draft.state)) {
    return tell(draft, request, { template: withoutDetails[kind], values: { order } });
  }

  const values = {
    order,
    amount: money(quote.amountMinor, quote.currency),
    items: { revision, items: quote.lines.map(({ lineId, quantity }) => ({ lineId, quantity })) },
  };
  const confirm = quote.lines.length > 0 ? 'confirm_refund' : 'confirm_extra_charge';
  tell(draft, request, { template: kind === 'return' ? 'waiting_for_return' : confirm, values });
}

function onDenied(draft: Draft, request: Request, { denial }: EventData<'refund.denied'>): void {
  const { state } = draft;
  draft.close(request, 'denied');
  state.lastDenied = structuredClone(request);
  // A reviewer can waive the policy, but not a dispute or an empty payment.
  if (request.disputed) return draft.handOver('disputes_outcome');

  for (const wording of wordingForDenial(state, denial)) tell(draft, request, wording);
  const refundedHere =
    denial.code === 'already_refunded' &&
    denial.refunds.some(({ refundId }) => state.refunds.some((own) => own.refundId === refundId));
  if (refundedHere) comeToRest(draft);
  else draft.move('denied');
}

function endUnpaid(draft: Draft, request: Request, outcome: 'ended' | 'lapsed'): void {
  draft.close(request, outcome);
  const template = outcome === 'lapsed' ? 'confirmation_lapsed' : 'withdrawn';
  tell(draft, request, { template, values: { order: request.orderRef ?? '' } });
  if (draft.state.escalations.length > 0 || draft.state.refunds.length > 0) comeToRest(draft);
  else draft.move('withdrawn');
}

function keepDecision({ state }: Draft, { data }: ApprovalEvent): void {
  const { decision, policyVersion, revision } = data;
  if (!decision || state.request?.revision !== revision) return;
  const { verdict, quote, rules } = decision;
  state.decision = {
    verdict,
    amountMinor: quote?.amountMinor ?? 0,
    currency: quote?.currency ?? null,
    arithmetic: quote?.arithmetic ?? [],
    rules,
    policyVersion,
  };
}

export function onApprovalNews(draft: Draft, news: ApprovalEvent): void {
  const { state } = draft;
  notePublication(state, news.data.publication);
  if (news.sequence <= state.approvalSequence) return;
  state.approvalSequence = news.sequence;
  keepDecision(draft, news);

  const request = openRequestAt(state, news.data.revision);
  if (!request) return;
  if (request.stage === 'reading') request.stage = 'deciding';
  const isWithdrawing = request.stage === 'withdrawing';
  const order = request.orderRef ?? '';

  switch (news.name) {
    case 'refund.waiting':
      if (!isWithdrawing) onWaiting(draft, request, news.data);
      return;
    case 'gate.overdue':
      if (!isWithdrawing) draft.handOver('gate_overdue');
      return;
    case 'refund.authorised':
    case 'refund.held':
      state.waitingFor = [];
      state.reviewerAsked = null;
      draft.move('paying');
      if (news.name === 'refund.authorised') request.standing = null;
      else if (!isWithdrawing)
        tell(draft, request, { template: 'refund_delayed', values: { order } });
      return;
    case 'refund.denied':
      return onDenied(draft, request, news.data);
    case 'refund.rejected':
      draft.close(request, 'rejected');
      draft.move('denied');
      return tell(draft, request, { template: 'rejected', values: { order } });
    case 'refund.withdrawn':
      if (news.data.cause !== 'reason_missing' || isWithdrawing) {
        return endUnpaid(draft, request, 'ended');
      }
      return draft.ask('reason', { template: 'ask_reason' });
    case 'refund.expired':
      return endUnpaid(draft, request, 'lapsed');
    case 'refund.shadowed':
      draft.close(request, 'ended');
      return draft.move('shadowed');
    case 'refund.escalated':
      draft.close(request, 'ended');
      return draft.handOver('cannot_pay');
  }
}
