import type { Order, OutgoingReply } from '@makegood/contracts';
import { Journal } from '../journal.js';

export interface ReceivedReply extends OutgoingReply {
  receivedAt: string;
}

type Change = { type: 'order'; order: Order } | { type: 'reply'; reply: ReceivedReply };

/** The shop's orders and the replies that the helpdesk passed on. */
export class ShopRecords {
  /** As JSON text, which is how they are served and takes less memory than objects. */
  private readonly orders = new Map<string, string>();
  private readonly replies = new Map<string, ReceivedReply>();
  private readonly repliesByTicket = new Map<string, ReceivedReply[]>();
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

  private apply(change: Change): void {
    if (change.type === 'order') {
      this.orders.set(change.order.id, JSON.stringify(change.order));
      return;
    }
    const { reply } = change;
    this.replies.set(reply.replyId, reply);
    this.repliesByTicket.set(reply.ticketId, [...this.repliesTo(reply.ticketId), reply]);
  }
}
