import type { Order, OutgoingReply, TicketRequest } from '@makegood/contracts';
import { Journal } from '../journal.js';

export interface ReceivedReply extends OutgoingReply {
  receivedAt: string;
}

export interface Handover extends TicketRequest {
  openedTicketId: string;
}

type Change =
  | { type: 'order'; order: Order }
  | { type: 'reply'; reply: ReceivedReply }
  | { type: 'handover'; handover: Handover };

/** The shop's orders, the replies that the helpdesk passed on, and the tickets that it opened. */
export class ShopRecords {
  /** As JSON text, which is how they are served and takes less memory than objects. */
  private readonly orders = new Map<string, string>();
  private readonly replies = new Map<string, ReceivedReply>();
  private readonly repliesByTicket = new Map<string, ReceivedReply[]>();
  private readonly handovers = new Map<string, Handover>();
  readonly journal: Journal<Change>;

  constructor(journalFile: string) {
    this.journal = new Journal(journalFile, (change) => this.apply(change));
  }

  orderJson(id: string): string | undefined {
    return this.orders.get(id);
  }

  saveOrder(order: Order): void {
    this.journal.commit([{ type: 'order', order }]);
  }

  /** Returns false, and changes nothing, for a reply that came before. */
  acceptReply(reply: OutgoingReply): boolean {
    if (this.replies.has(reply.replyId)) return false;
    const receivedAt = new Date().toISOString();
    this.journal.commit([{ type: 'reply', reply: { ...reply, receivedAt } }]);
    return true;
  }

  repliesTo(ticketId: string | undefined): ReceivedReply[] {
    if (ticketId === undefined) return [...this.replies.values()];
    return this.repliesByTicket.get(ticketId) ?? [];
  }

  /** Gives the ticket's id, which is the same for a handover that came before. */
  openTicket(request: TicketRequest): string {
    const known = this.handovers.get(request.handoverId);
    if (known) return known.openedTicketId;
    const openedTicketId = `HD-${1001 + this.handovers.size}`;
    this.journal.commit([{ type: 'handover', handover: { ...request, openedTicketId } }]);
    return openedTicketId;
  }

  handoversOf(ticketId: string | undefined): Handover[] {
    const all = [...this.handovers.values()];
    return ticketId === undefined ? all : all.filter((handover) => handover.ticketId === ticketId);
  }

  private apply(change: Change): void {
    if (change.type === 'handover') {
      this.handovers.set(change.handover.handoverId, change.handover);
      return;
    }
    if (change.type === 'order') {
      this.orders.set(change.order.id, JSON.stringify(change.order));
      return;
    }
    const { reply } = change;
    this.replies.set(reply.replyId, reply);
    this.repliesByTicket.set(reply.ticketId, [...this.repliesTo(reply.ticketId), reply]);
  }
}
