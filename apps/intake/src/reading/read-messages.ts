import {
  concludeReading,
  nextUnread,
  understand,
  type Case,
  type ReadingAids,
  type Understood,
} from '@makegood/conversation';
import { Database, Messaging, originOf, type MessageOf } from '@makegood/messaging';
import { Shops } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cases } from '../cases.js';
import { messagesWithIds } from '../message-table.js';
import { OrderLines } from '../order-lines.js';
import { Challenge } from '../shop-actions/challenge.js';
import { Classifiers } from './classifiers.js';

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
    const ids = nextUnread(state);
    const messages = await messagesWithIds(this.database, ids);

    let understood: Understood | undefined;
    try {
      understood = await understand(state, messages, this.aidsFor(state));
    } catch (error) {
      // The job is tried again later, and the customer should not wait for that in silence.
      await this.cases.apply(originOf(job), (draft) => draft.oweAnswer());
      throw error;
    }
    await this.cases.apply(job, (draft) => concludeReading(draft, state, ids, understood));
  }

  private aidsFor(state: Case): ReadingAids {
    const shop = this.shops.get(state.shopId);
    return {
      orderIds: shop.orderIds,
      classify: (reading, messageRef) => this.classifiers.classify(state, reading, messageRef),
      orderLines: (revision, laterMention) => this.orderLines.of(state, revision, laterMention),
      judgeProof: (message) => this.challenge.judge(shop, state, message),
    };
  }
}
