import { randomUUID } from 'node:crypto';
import type { CaseState, CaseView, Ticket } from '@makegood/contracts';
import { eventually } from './eventually.js';
import { aTicket, type TestOrder } from './fixtures.js';
import type { Stack } from './stack.js';

export interface OpenedHandover {
  kind: string;
  cause: string;
  summary: string;
  lines: unknown[];
  openedTicketId: string;
}

/** One ticket, written by the order's owner unless told otherwise, and read at the helpdesk. */
export class Conversation {
  readonly ticket: Ticket;
  caseId = '';
  #repliesRead = 0;

  constructor(
    private readonly stack: Stack,
    order: TestOrder,
    changes: Partial<Ticket> = {},
  ) {
    this.ticket = aTicket(order, changes);
  }

  async send(text: string, changes: Partial<Ticket> = {}): Promise<void> {
    const message = { ...this.ticket, messageId: randomUUID(), text, ...changes };
    this.caseId = await this.stack.api.sendTicket(message);
  }

  /** Waits for the first reply that has not been read yet. */
  async nextReply(): Promise<string> {
    this.#repliesRead += 1;
    const count = this.#repliesRead;
    return (await this.stack.sandbox.waitForReplies(this.ticket.ticketId, count))[count - 1]!;
  }

  /** Sends a message, and gives the reply. */
  async say(text: string, changes?: Partial<Ticket>): Promise<string> {
    await this.send(text, changes);
    return this.nextReply();
  }

  replies(): Promise<string[]> {
    return this.stack.sandbox.replies(this.ticket.ticketId);
  }

  reaches(state: CaseState): Promise<CaseView> {
    return this.stack.api.waitForState(this.caseId, state);
  }

  /** Waits until the trail has that many such events, and gives their data. */
  events<Data = unknown>(name: string, count = 1): Promise<Data[]> {
    return eventually(async () => {
      const trace = await this.stack.api.trace(this.caseId);
      const found = trace.filter(({ type }) => type.includes(name));
      return found.length >= count && found.map(({ data }) => data as Data);
    });
  }

  async handovers(): Promise<OpenedHandover[]> {
    const path = `/handovers?ticketId=${this.ticket.ticketId}`;
    return (await this.stack.sandbox.call<{ handovers: OpenedHandover[] }>('GET', path)).handovers;
  }
}
