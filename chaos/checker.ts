// Judges a run by the provider's record. It imports nothing, so it cannot share a mistake with
// the code that it judges. Every ticket asks for one line, of which the order has one unit.

export interface Acknowledged {
  ticketId: string;
  /** What each copy of its messages was acknowledged with, without repeats. */
  caseIds: string[];
  orderId: string;
  lineId: string;
  priceMinor: number;
  currency: string;
  withdrawn: boolean;
  disputed: boolean;
}

export interface ProviderRefund {
  id: string;
  orderId: string;
  paymentId: string;
  amountMinor: number;
  currency: string;
  status: string;
  metadata: Record<string, string>;
}

export interface Evidence {
  acknowledged: Acknowledged[];
  cases: { id: string; state: string; escalation: string | null }[];
  refunds: ProviderRefund[];
  refundedByHand: string[];
  replies: { ticketId: string; text: string }[];
}

/** A sentence for each finding. */
export interface Findings {
  duplicateRefunds: string[];
  overpaid: string[];
  lost: string[];
}

/** One line of one order: everyone who asked for it, and the money that has left for it. */
interface Claim {
  tickets: Acknowledged[];
  paid: ProviderRefund[];
}

function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

function ticketOf({ metadata }: ProviderRefund): string {
  return metadata.makegood_ticket_id ?? '';
}

function totalOf(refunds: ProviderRefund[]): number {
  return refunds.reduce((sum, { amountMinor }) => sum + amountMinor, 0);
}

/** A line may be paid for one ticket, with one refund from each payment. */
function duplicatesIn({ paid }: Claim): string[] {
  return paid.flatMap((refund, index) => {
    const original = paid
      .slice(0, index)
      .find(
        (other) => other.paymentId === refund.paymentId || ticketOf(other) !== ticketOf(refund),
      );
    return original ? `${refund.orderId}: ${refund.id} pays again what ${original.id} paid.` : [];
  });
}

function overpaymentIn({ tickets: [ticket], paid }: Claim): string[] {
  if (!ticket) return [];
  const { orderId, lineId, priceMinor, currency } = ticket;
  if (paid.some((refund) => refund.currency !== currency)) {
    return [`${orderId}: the ${lineId} was not refunded in ${currency}.`];
  }
  if (totalOf(paid) <= priceMinor) return [];
  return [`${orderId}: ${totalOf(paid)} went out for the ${lineId}, which cost ${priceMinor}.`];
}

interface Fate {
  ticket: Acknowledged;
  state: string;
  own: ProviderRefund[];
  /** Another ticket for the same line was paid, or is with a person. */
  hasRival: boolean;
  replies: string[];
}

function flawInRefunded({ ticket, own, replies }: Fate): string | undefined {
  const confirmed = own.filter(({ status }) => status === 'succeeded');
  if (totalOf(confirmed) < ticket.priceMinor) {
    return `is refunded, and the provider paid ${totalOf(confirmed)} of ${ticket.priceMinor}`;
  }
  const isTold = confirmed.some(({ id }) => replies.some((text) => text.includes(id)));
  return isTold ? undefined : 'is refunded, and the customer was never told';
}

function flawIn(fate: Fate): string | undefined {
  const { ticket, state, own, hasRival, replies } = fate;
  if (ticket.caseIds.length !== 1) return `was acknowledged as ${ticket.caseIds.length} cases`;
  if (!['refunded', 'escalated', 'denied', 'answered'].includes(state)) return `is still ${state}`;
  if (replies.length === 0) return `is ${state}, and the customer has heard nothing`;
  if (state === 'refunded') return flawInRefunded(fate);
  if (state === 'escalated') return undefined;

  if (own.length > 0) return `is ${state}, and yet the provider paid it`;
  const hasGround = ticket.withdrawn || (state === 'denied' && (ticket.disputed || hasRival));
  return hasGround ? undefined : `is ${state}, though the customer is owed the refund`;
}

export function check({
  acknowledged,
  cases,
  refunds,
  refundedByHand,
  replies,
}: Evidence): Findings {
  const byHand = new Set(refundedByHand);
  const live = refunds.filter(
    ({ id, status }) => !byHand.has(id) && status !== 'failed' && status !== 'canceled',
  );
  const paidByTicket = groupBy(live, (refund) => `${refund.orderId}/${ticketOf(refund)}`);
  const paidFor = ({ orderId, ticketId }: Acknowledged): ProviderRefund[] =>
    paidByTicket.get(`${orderId}/${ticketId}`) ?? [];
  const rivalries = groupBy(acknowledged, ({ orderId, lineId }) => `${orderId}/${lineId}`);
  const claims = [...rivalries.values()].map((tickets) => ({
    tickets,
    paid: tickets.flatMap(paidFor),
  }));

  const askedFor = new Set(claims.flatMap(({ paid }) => paid));
  const unasked = live
    .filter((refund) => !askedFor.has(refund))
    .map(({ orderId, id }) => `${orderId}: nobody asked for ${id}.`);

  const states = new Map(cases.map(({ id, state }) => [id, state]));
  const stateOf = ({ caseIds: [id = ''] }: Acknowledged): string => states.get(id) ?? 'missing';
  const repliesByTicket = groupBy(replies, ({ ticketId }) => ticketId);
  const lost = claims.flatMap(({ tickets }) =>
    tickets.flatMap((ticket) => {
      const flaw = flawIn({
        ticket,
        state: stateOf(ticket),
        own: paidFor(ticket),
        hasRival: tickets.some((other) => ['refunded', 'escalated'].includes(stateOf(other))),
        replies: (repliesByTicket.get(ticket.ticketId) ?? []).map(({ text }) => text),
      });
      return flaw ? `Ticket ${ticket.ticketId} (case ${ticket.caseIds.join(', ')}) ${flaw}.` : [];
    }),
  );

  return {
    duplicateRefunds: claims.flatMap(duplicatesIn),
    overpaid: [...claims.flatMap(overpaymentIn), ...unasked],
    lost,
  };
}
