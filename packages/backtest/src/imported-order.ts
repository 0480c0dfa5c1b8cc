// An imported order, with its tickets and refunds put into one sequence of events.
import {
  countsAsRefunded,
  type Dispute,
  type EarlierRefund,
  type HistoryEntry,
  type ItemSelection,
  type OrderFacts,
  type Outcome,
  type PastRefund,
  type PastTicket,
  type Reason,
} from '@makegood/contracts';
import { quoteRefund } from '@makegood/money';

export interface ImportedTicket extends PastTicket {
  outcome: Outcome | null;
  /** The stack decided it too. It is then that case, and here only claims its refunds. */
  isRecorded?: boolean;
}

export interface ImportedOrder {
  order: OrderFacts;
  tickets: ImportedTicket[];
  refunds: PastRefund[];
}

export type DatedRefund = EarlierRefund & { createdAt: string; reason?: Reason | null };

export interface Episode {
  ticket: ImportedTicket;
  items: ItemSelection;
  /** Those from its request until the order's next one. */
  refunds: DatedRefund[];
  nextRequestMs: number;
}

export interface Timeline {
  order: OrderFacts;
  episodes: Episode[];
  /** With one for each approval that the files have no refund for. */
  refunds: DatedRefund[];
  disputes: (Dispute & { createdAt: string })[];
  /** The ids of refunds in another currency than the order's. */
  foreign: string[];
}

function itemsOf({ items }: PastTicket, { lines }: OrderFacts): ItemSelection {
  if (items === 'all') return items;
  return items.map(({ lineId, quantity }) => ({
    lineId,
    quantity: quantity ?? lines.find(({ id }) => id === lineId)?.quantity ?? 1,
  }));
}

/** What has no date is put where it cannot have swayed the first request. */
function datedEvents(
  { order, refunds: imported }: ImportedOrder,
  undatedAt: string,
): Pick<Timeline, 'refunds' | 'disputes'> {
  const paymentId = order.payments[0]?.id ?? order.id;
  const refunds: DatedRefund[] = order.refunds.map((it) => ({ createdAt: undatedAt, ...it }));
  const disputes = order.disputes.map((it) => ({ createdAt: undatedAt, ...it }));

  for (const { id, kind, failed, amountMinor, at: createdAt, lines, reason } of imported) {
    if (kind === 'dispute') {
      const isListed = order.disputes.some((it) => it.amountMinor === amountMinor);
      const status = failed ? 'won' : 'lost';
      if (!isListed) disputes.push({ id, paymentId, amountMinor, createdAt, status });
    } else if (!order.refunds.some((it) => it.id === id)) {
      const status = failed ? 'failed' : 'succeeded';
      refunds.push({ id, paymentId, amountMinor, createdAt, status, lines, reason });
    }
  }
  return { refunds: refunds.filter(countsAsRefunded), disputes };
}

function impliedRefund(order: OrderFacts, { ticket, items }: Episode): DatedRefund {
  const { outcome, ticketId, requestedAt, reason } = ticket;
  const result = quoteRefund({ ...order, disputes: [] }, { items, includeShipping: false });
  const quote = result.ok ? result.quote : undefined;
  const decidedAt = outcome?.decidedAt ?? requestedAt;
  return {
    id: ticketId,
    paymentId: order.payments[0]?.id ?? order.id,
    amountMinor: outcome?.amountMinor ?? quote?.amountMinor ?? 0,
    status: 'succeeded',
    createdAt: Date.parse(decidedAt) < Date.parse(requestedAt) ? requestedAt : decidedAt,
    lines: quote?.lines.map(({ lineId, quantity }) => ({ lineId, quantity })),
    reason,
  };
}

export function timelineOf(imported: ImportedOrder): Timeline {
  const { order } = imported;
  const tickets = imported.tickets.toSorted(
    (a, b) => Date.parse(a.requestedAt) - Date.parse(b.requestedAt),
  );
  const { refunds, disputes } = datedEvents(imported, tickets[0]?.requestedAt ?? order.placedAt);

  const episodes = tickets.map((ticket, at): Episode => {
    const next = tickets[at + 1];
    const nextRequestMs = next ? Date.parse(next.requestedAt) : Infinity;
    const own = refunds.filter(({ createdAt }) => {
      const createdMs = Date.parse(createdAt);
      return createdMs >= Date.parse(ticket.requestedAt) && createdMs < nextRequestMs;
    });
    for (const refund of own) refund.reason ??= ticket.reason;
    return { ticket, items: itemsOf(ticket, order), refunds: own, nextRequestMs };
  });

  // A refund may follow a later ticket, so only a shortfall over the whole order is made up.
  const approved = episodes.filter(({ ticket }) => ticket.outcome?.verdict === 'approved');
  const unrecorded = approved.filter((episode) => episode.refunds.length === 0);
  const implied = unrecorded.slice(0, Math.max(0, approved.length - refunds.length));
  return {
    order,
    episodes,
    refunds: [...refunds, ...implied.map((episode) => impliedRefund(order, episode))],
    disputes,
    foreign: imported.refunds.filter((it) => it.currency !== order.currency).map(({ id }) => id),
  };
}

/** The order's part of its customer's history. */
export function historyIn({ order, refunds, disputes }: Timeline): HistoryEntry[] {
  const { id: orderId, currency } = order;
  return [
    ...refunds.map(({ amountMinor, reason, createdAt: at }) => ({
      kind: 'outside_refund' as const,
      orderId,
      currency,
      amountMinor,
      reason,
      at,
    })),
    ...disputes.map(({ amountMinor, createdAt: at }) => ({
      kind: 'dispute' as const,
      orderId,
      currency,
      amountMinor,
      at,
    })),
  ];
}
