// What was approved, by whom, and how much of it is tax.
import type { EventName, Quote } from '@makegood/contracts';
import type { MessageOf } from '@makegood/messaging';
import { reduceQuote, taxOfQuote } from '@makegood/money';
import type { Particulars, Share } from './entry.js';

export type CaseEvent = MessageOf<EventName>;

export interface Approved extends Particulars {
  shares: Share[];
}

export function eventsNamed<Name extends EventName>(
  events: CaseEvent[],
  ...names: Name[]
): MessageOf<Name>[] {
  const named = events.filter(({ name }) => (names as string[]).includes(name));
  return named.sort((one, other) => one.sequence - other.sequence) as MessageOf<Name>[];
}

type Judgement = MessageOf<'refund.decided'>['data'];

export function judgementIn(request: CaseEvent[], round: number): Judgement | undefined {
  return eventsNamed(request, 'refund.decided').find(({ data }) => data.round === round)?.data;
}

export function sharesOf(quote: Quote, judgement: Judgement | undefined): Share[] {
  const tax = judgement && taxOfQuote(judgement.facts.order, quote, judgement.facts.stepMinor);
  return quote.payments.map(({ id, amountMinor }) => ({
    paymentId: id,
    amountMinor,
    taxMinor: tax?.get(id) ?? null,
  }));
}

/** Why the amount is not simply what the units were sold for. */
function notesOn(quote: Quote, judgement: Judgement | undefined): string[] {
  const proposed = judgement?.decision.quote ?? quote;
  const goodsMinor = proposed.lines.reduce((sum, line) => sum + line.amountMinor, 0);
  const notes = {
    duplicate_charge: judgement?.claims.reason === 'duplicate_charge' && quote.lines.length === 0,
    restocking_fee: proposed.feeMinor > 0,
    capped: proposed.amountMinor < goodsMinor - proposed.feeMinor + proposed.shippingMinor,
    reduced: quote.amountMinor < proposed.amountMinor,
  };
  return Object.entries(notes).flatMap(([note, holds]) => (holds ? note : []));
}

export function authorisedBy(
  { data }: MessageOf<'refund.authorised'>,
  request: CaseEvent[],
): Approved | undefined {
  const quote = data.decision?.quote;
  if (!quote) return undefined;
  const { refundId, ticketId, orderId, currency, approvers, policyVersion } = data.authorisation;
  const judgement = judgementIn(request, data.round);
  return {
    ...{ refundId, ticketId, orderId, currency, approvers, policyVersion },
    notes: notesOn(quote, judgement),
    shares: sharesOf(quote, judgement),
  };
}

/**
 * A refund that had passed all its gates in that round, and was not signed. No event names its
 * approvers, so they are those who approved at the last review before `news`.
 */
export function passedBefore(
  news: MessageOf<'refund.held' | 'round.started'>,
  round: number,
  request: CaseEvent[],
): Approved | undefined {
  const judgement = judgementIn(request, round);
  if (!judgement?.decision.quote) return undefined;
  const proposed = judgement.decision.quote;

  const reviews = eventsNamed(request, 'review.recorded').filter(
    ({ sequence, data }) => sequence < news.sequence && data.decision === 'approved',
  );
  const last = reviews.filter(({ data }) => data.approvalId === reviews.at(-1)?.data.approvalId);
  const approvedMinor = Math.min(...last.flatMap(({ data }) => data.amountMinor ?? []));
  const quote =
    approvedMinor < proposed.amountMinor ? reduceQuote(proposed, approvedMinor) : proposed;
  return {
    refundId: null,
    ticketId: judgement.ticketId,
    orderId: judgement.facts.order.id,
    currency: quote.currency,
    approvers: last.map(({ actor }) => actor.id),
    policyVersion: judgement.policyVersion,
    notes: notesOn(quote, judgement),
    shares: sharesOf(quote, judgement),
  };
}
