import {
  Database,
  event,
  Messaging,
  originOf,
  type MessageOf,
  type Outgoing,
} from '@makegood/messaging';
import { Shops } from '@makegood/service';
import { isAutomatic } from '@makegood/understanding';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cases } from '../cases.js';
import type { Case } from '../conversation/case.js';
import { concludeReading, type Understood } from '../conversation/conclude-reading.js';
import type { Proof, Turn } from '../conversation/turn.js';
import { messagesWithIds, type StoredMessage } from '../message-table.js';
import { OrderLines } from '../order-lines.js';
import { Challenge } from '../shop-actions/challenge.js';
import { Classifiers, type Claimed } from './classifiers.js';
import { readPlainly, type PlainReading } from './read-turn.js';

const messagesPerTurn = 8;

function isFromAPerson({ ticket }: StoredMessage): boolean {
  const { headers, subject, text, customer } = ticket;
  return !isAutomatic({ headers, subject, text, from: customer.email });
}

function modelBehind({ modelCall }: Claimed): string | null {
  return modelCall?.outcome === 'answered' ? modelCall.model : null;
}

function recordOf(messageRef: string, reading: PlainReading, claimed: Claimed): Outgoing {
  const orderRef = reading.orderRefs[0] ?? null;
  const actor = modelBehind(claimed);
  return event(
    'message.classified',
    { ...claimed, messageRef, orderRef },
    actor ? { actor: { kind: 'model', id: actor } } : {},
  );
}

/** Reads a case's unread messages as one turn, so that a burst of them gets one answer. */
@Injectable()
export class ReadMessages implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly database: Database,
    private readonly cases: Cases,
    private readonly shops: Shops,
    private readonly classifiers: Classifiers,
    private readonly challenge: Challenge,
    private readonly orderLines: OrderLines,
  ) {}

  onModuleInit(): void {
    this.messaging.on('read-messages', (job) => this.read(job));
  }

  private async read(job: MessageOf<'read-messages'>): Promise<void> {
    const state = await this.cases.find(job.shopId, job.subject);
    if (!state || state.unread.length === 0) return;
    // Each answer to a challenge is one attempt, so those are never joined.
    const ids = state.unread.slice(0, state.question === 'proof' ? 1 : messagesPerTurn);
    const [first, ...more] = (await messagesWithIds(this.database, ids)).filter(isFromAPerson);

    let understood: Understood | undefined;
    try {
      if (first && !state.takenOver) understood = await this.understand(state, [first, ...more]);
    } catch (error) {
      // The job is tried again later, and the customer should not wait for that in silence.
      await this.cases.apply(originOf(job), (draft) => draft.oweAnswer());
      throw error;
    }
    await this.cases.apply(job, (draft) => concludeReading(draft, state, ids, understood));
  }

  private async understand(
    state: Case,
    messages: [StoredMessage, ...StoredMessage[]],
  ): Promise<Understood> {
    const messageRef = (messages.at(-1) ?? messages[0]).id;
    const reading = readPlainly(state, messages, this.shops.get(state.shopId).orderIds);
    const claimed = await this.classifiers.classify(state, reading, messageRef);
    const { intent, reason, confidence } = claimed;
    const turn: Turn = {
      ...reading,
      intent,
      reason,
      confidence,
      model: modelBehind(claimed),
      changesItems: await this.changesItems(state, reading),
      proof: intent === 'human_agent' ? null : await this.proofIn(state, reading, messageRef),
    };
    return {
      turn,
      record: recordOf(messageRef, reading, claimed),
      publication: claimed.publication,
    };
  }

  private async changesItems(state: Case, reading: PlainReading): Promise<boolean> {
    const { request } = state;
    const saysLittle = reading.isCourtesy || reading.answer === 'yes' || reading.withdraws;
    if (request?.stage !== 'deciding' || request.revision === null || saysLittle) return false;
    return (await this.orderLines.of(state, request.revision, reading.text)).itemsChanged;
  }

  private async proofIn(state: Case, reading: PlainReading, id: string): Promise<Proof | null> {
    const namesAnotherOrder = reading.orderRefs.some((ref) => ref !== state.request?.orderRef);
    const declines = reading.answer === 'no' || reading.withdraws;
    if (state.question !== 'proof' || reading.fromAnotherSender || namesAnotherOrder || declines) {
      return null;
    }
    return this.challenge.judge(this.shops.get(state.shopId), state, { id, answer: reading.body });
  }
}
