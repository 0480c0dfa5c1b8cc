// A request against its order, and what the other services are told of it.
import { isDeepStrictEqual } from 'node:util';
import type {
  Facts,
  ItemSelection,
  Order,
  QueryResponse,
  RefundRequest,
} from '@makegood/contracts';
import { event, type Outgoing } from '@makegood/messaging';
import type { OrderLine } from '@makegood/understanding';
import { itemsMeant, namedLines } from './requested-items.js';

export interface Reading {
  order: Order;
  facts: Facts;
  customerKey: string;
  readAt: string;
}

export interface Match {
  request: RefundRequest;
  lines: OrderLine[];
  /** Null when it was not certain which items were meant. */
  items: ItemSelection | null;
}

/** A request whose requester owns the order. Later rounds reuse its match. */
export interface MatchedRequest extends Match {
  shopId: string;
  caseId: string;
}

export function matchRequest(request: RefundRequest, { order, facts }: Reading): Match {
  const lines = namedLines(order, facts.order);
  return { request, lines, items: itemsMeant(request, lines) };
}

export function reportOn(
  { request, items }: Match,
  { facts, customerKey, readAt }: Reading,
  round: number,
): Outgoing {
  const { revision, purpose, ticketId, requestedAt } = request;
  if (!items) return event('order.items_unclear', { revision, round });
  const { reason, confidence, channel, disputed, failedVerifications } = request;
  return event('order.read', {
    revision,
    round,
    purpose,
    ticketId,
    requestedAt,
    readAt,
    customerKey,
    filedBy: request.filedBy,
    facts,
    claims: { reason, confidence, channel, disputed, failedVerifications, items },
  });
}

/** Nothing is told of an order that has not been matched to its owner. */
export function linesOf(
  match: Match | undefined,
  laterMention?: string,
): QueryResponse<'orderLines'> {
  if (!match) return { lines: [], itemsChanged: false };
  const { request, lines, items } = match;
  const itemsNow = laterMention
    ? itemsMeant({ ...request, mentions: [...request.mentions, laterMention] }, lines)
    : items;
  return {
    lines: lines.map(({ id, name, quantity }) => ({ id, name, quantity })),
    itemsChanged: !isDeepStrictEqual(itemsNow, items),
  };
}
