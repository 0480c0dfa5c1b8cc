import type { Shop } from '@makegood/contracts';
import { Database, Messaging, originOf, type Message, type MessageOf } from '@makegood/messaging';
import { readControls, Shops } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cases } from '../cases.js';
import type { Case, Reply } from '../conversation/case.js';
import { onReplyDone, onReplyDrafted } from '../conversation/upkeep.js';
import { recordModelCall } from '../message-table.js';
import { Classifiers } from '../reading/classifiers.js';
import { Helpdesk } from '../shop-actions/helpdesk.js';
import { framePrompt, frameReply } from './model-frame.js';
import { isAboutAPayment } from './templates.js';
import { Wordings } from './wordings.js';

@Injectable()
export class SendReply implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly database: Database,
    private readonly cases: Cases,
    private readonly shops: Shops,
    private readonly helpdesk: Helpdesk,
    private readonly wordings: Wordings,
    private readonly classifiers: Classifiers,
  ) {}

  onModuleInit(): void {
    this.messaging.on('send-reply', (job) => this.send(job));
  }

  private async send(job: MessageOf<'send-reply'>): Promise<void> {
    const { replyId } = job.data;
    const state = await this.cases.find(job.shopId, job.subject);
    const reply = state?.replies.find(({ id }) => id === replyId);
    if (!state || !reply) return;

    let delivery: Parameters<typeof onReplyDone>[2] = null;
    if (reply.status === 'queued' && (await this.maySpeak(state, reply))) {
      const shop = this.shops.get(state.shopId);
      const text = reply.text ?? (await this.compose(job, shop, state, reply));
      delivery = { text, sentAt: new Date().toISOString() };
      const outgoing = { replyId, caseId: state.id, ticketId: state.ticketId, text };
      if (!state.isOwnChat) await this.helpdesk.reply(shop, outgoing);
    }
    await this.cases.apply(job, (draft) => onReplyDone(draft, replyId, delivery));
  }

  private async maySpeak(state: Case, reply: Reply): Promise<boolean> {
    if (state.takenOver) return false;
    return (
      isAboutAPayment(reply) || (await readControls(this.database, state.shopId)).mode === 'live'
    );
  }

  private async compose(job: Message, shop: Shop, state: Case, reply: Reply): Promise<string> {
    const text = await this.wordings.textOf(state, reply);
    const isEnglish = /^en(-|$)/i.test(state.locale ?? shop.locale);
    return shop.model?.draftReplies && isEnglish ? this.withModel(job, state, reply, text) : text;
  }

  private async withModel(job: Message, state: Case, { id }: Reply, text: string): Promise<string> {
    const reason = state.request?.reason ?? null;
    const input = JSON.stringify({ reason, reply: text });
    const completion = await this.classifiers.modelOf(state.shopId)?.complete(framePrompt, input);
    if (!completion) return text;
    await recordModelCall(this.database, state, id, completion);

    const framed = completion.output && frameReply(text, completion.output, reason);
    const drafted = { replyId: id, accepted: framed !== null, modelCall: completion.call };
    await this.cases.apply(originOf(job), (draft) =>
      onReplyDrafted(draft, drafted, framed ?? text),
    );
    return framed ?? text;
  }
}
