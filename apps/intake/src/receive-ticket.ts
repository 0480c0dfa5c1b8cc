import type { Shop, Ticket } from '@makegood/contracts';
import {
  applySteps,
  caseLock,
  Committer,
  event,
  type Origin,
  type Step,
} from '@makegood/messaging';
import { Refusal } from '@makegood/service';
import { Injectable } from '@nestjs/common';
import { v5 as nameBasedId } from 'uuid';
import { CaseChanges } from './case-changes.js';
import { caseTable } from './case-table.js';
import { newCase, type Case } from './conversation/case.js';
import { Draft } from './conversation/draft.js';
import { takeOver } from './conversation/upkeep.js';
import { insertMessages, type StoredMessage } from './message-table.js';
import { senderOf } from './reading/read-turn.js';

interface Arrival {
  cause: Origin;
  shop: Shop;
  message: StoredMessage;
  isOwnChat: boolean;
}

/** Part of the stored format: another value would give every ticket a second case. */
const caseNamespace = '3f0c6d2e-8a41-4b7c-9d15-6e2b7a90c4f8';
const maxMessagesPerTicket = 500;

/** Derived, so that a ticket delivered again after a restore is the same case. */
export function caseIdOf(shopId: string, ticketId: string): string {
  return nameBasedId(`${shopId}/${ticketId}`, caseNamespace);
}

function stepFor({ cause, shop, message, isOwnChat }: Arrival): Step<Case> {
  const { ticket, caseId: id } = message;
  const { ticketId, channel } = ticket;
  return {
    cause,
    decide: (known, now) => {
      const customer = senderOf(ticket);
      const opening = { shopId: shop.id, id, ticketId, channel, isOwnChat, customer };
      const draft = new Draft(known ?? newCase(opening, now), shop, now);
      const { state } = draft;
      if (state.messageCount >= maxMessagesPerTicket) {
        throw new Refusal(429, `A ticket may have ${maxMessagesPerTicket} messages at most.`);
      }
      state.messageCount += 1;
      // An agent may have written first.
      state.isOwnChat ||= isOwnChat;

      const isAgent = ticket.author === 'agent';
      const actor = { kind: isAgent ? 'person' : 'customer', id: isAgent ? 'agent' : id } as const;
      const received = { ticketId, messageRef: message.id, channel };
      draft.send.push(event('message.received', received, { actor }));
      if (isAgent) takeOver(draft);
      // What comes while an agent has the ticket is theirs, also after they hand it back.
      else if (!state.takenOver) {
        state.locale = ticket.customer.locale ?? state.locale;
        const filer = cause.actor?.kind === 'person' ? [cause.actor.id] : [];
        state.filedBy = [...new Set([...state.filedBy, ...filer])];
        state.unread.push(message.id);
        draft.readMessages();
      }
      return draft.finish();
    },
  };
}

/** Stores a message, and nothing slower. Once this resolves, the message cannot be lost. */
@Injectable()
export class ReceiveTicket {
  private readonly store: (arrival: Arrival) => Promise<void>;

  constructor(
    committer: Committer,
    private readonly changes: CaseChanges,
  ) {
    this.store = committer.batched<Arrival>({
      locksOf: ({ cause }) => [caseLock(cause)],
      maxSize: 32,
      run: async (tx, arrivals) => {
        const inserted = await insertMessages(
          tx,
          arrivals.map(({ message }) => message),
        );
        // Deleting also drops a second copy within the batch.
        const fresh = arrivals.filter(({ message }) => inserted.delete(message.id));
        if (fresh.length > 0) await applySteps(tx, caseTable, fresh.map(stepFor));
      },
    });
  }

  async receive(
    shop: Shop,
    ticket: Ticket,
    originAbout: (caseId: string) => Origin,
    { isOwnChat = false } = {},
  ): Promise<{ caseId: string }> {
    const caseId = caseIdOf(shop.id, ticket.ticketId);
    const message: StoredMessage = {
      id: nameBasedId(ticket.messageId, caseId),
      shopId: shop.id,
      caseId,
      ticket,
      receivedAt: new Date().toISOString(),
    };
    await this.store({ cause: originAbout(caseId), shop, message, isOwnChat });
    this.changes.announce(caseId);
    return { caseId };
  }
}
