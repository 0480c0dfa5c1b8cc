import type { MessageOf } from '@makegood/messaging';
import {
  askForFrame,
  classify,
  concludeReading,
  Draft,
  fillIn,
  followNews,
  mayFrame,
  maySpeak,
  nextUnread,
  onHandoverDone,
  onPolicyDescribed,
  onReplyDone,
  receiveMessage,
  understand,
  type Case,
  type Claimed,
  type Completion,
  type PlainReading,
  type Proof,
  type Reply,
  type StoredMessage,
} from '@makegood/conversation';
import { v5 as nameBasedId } from 'uuid';
import type { PlayedOrderReader } from './played-order-reader.js';
import type { Stage } from './stage.js';
import { caseId, shopId } from './switchboard.js';

/** Intake's logic, with its tables in memory and the shop's helpdesk mocked. */
export class PlayedIntake {
  private known: Case | undefined;
  private readonly messages: StoredMessage[] = [];
  private wrongAnswers = 0;

  constructor(
    private readonly stage: Stage,
    private readonly orderReader: PlayedOrderReader,
  ) {
    const { board } = stage;
    followNews((names, decide) =>
      board.on(names, (message) => this.apply((draft) => decide(draft, message))),
    );
    // Documents are searched in Postgres, so here the policy alone answers.
    board.on('policy.described', ({ data }) =>
      this.apply((draft) => onPolicyDescribed(draft, data)),
    );
    board.on('read-messages', () => this.read());
    board.on('send-reply', (job) => this.reply(job));
    board.on('hand-over', (job) => this.handOver(job));
  }

  get state(): Case {
    if (!this.known) throw new Error('A scenario starts with the customer');
    return this.known;
  }

  receive(text: string, { subject, from }: { subject?: string; from?: string }): void {
    const { board, settings, scenario } = this.stage;
    const messageId = `message-${this.messages.length + 1}`;
    const customer = from === undefined ? scenario.customer : { email: from };
    const message: StoredMessage = {
      id: nameBasedId(messageId, caseId),
      shopId,
      caseId,
      ticket: {
        ticketId: 'ticket-1',
        messageId,
        channel: scenario.channel,
        customer,
        subject,
        text,
      },
      receivedAt: board.now,
    };
    this.messages.push(message);
    this.commit(
      receiveMessage(this.known, { shop: settings, message, isOwnChat: false }, board.now),
    );
  }

  apply(decide: (draft: Draft) => void): void {
    const draft = new Draft(this.state, this.stage.settings, this.stage.board.now);
    decide(draft);
    this.commit(draft.finish());
  }

  private commit({ state, send }: Draft): void {
    this.known = state;
    this.stage.board.send(...send);
  }

  private async read(): Promise<void> {
    const { state } = this;
    const ids = nextUnread(state);
    if (ids.length === 0) return;
    const unread = this.messages.filter(({ id }) => ids.includes(id));
    const understood = await understand(state, unread, {
      orderIds: this.stage.shop.orderIds,
      classify: (reading) => this.classify(reading),
      orderLines: async (revision, mention) => this.orderReader.linesOf(revision, mention),
      judgeProof: async ({ answer }) => this.verify(answer),
    });
    this.apply((draft) => concludeReading(draft, state, ids, understood));
  }

  private async classify(reading: PlainReading): Promise<Claimed> {
    const { classifier, model, prompts } = this.stage.candidate;
    const means = { classifier, model, instructions: prompts.classify, publication: null };
    const { claimed, completion } = await classify(this.state, reading, means);
    this.noteModelCall(completion);
    return claimed;
  }

  private noteModelCall(completion: Completion<unknown> | undefined): void {
    if (completion?.call.outcome !== 'unavailable') return;
    this.stage.happenings.push({ kind: 'model_unavailable' });
  }

  private verify(answer: string): Proof {
    const { scenario, controls, happenings } = this.stage;
    const { verify } = scenario.endpoints;
    if (verify === 'absent' || controls.mode === 'shadow') return { outcome: 'unavailable' };
    happenings.push({ kind: 'verification' });
    if (verify === 'down') return { outcome: 'unavailable' };

    const owner = this.stage.order(this.state.request?.orderRef)?.customer;
    if (!owner || !answer.toLowerCase().includes(verify.accepts.toLowerCase())) {
      this.wrongAnswers += 1;
      return { outcome: 'failed' };
    }
    const [customerId, email] = [owner.id ?? null, owner.email ?? null];
    return { outcome: 'passed', customerId, email, failures: this.wrongAnswers };
  }

  private async reply({ data: { replyId } }: MessageOf<'send-reply'>): Promise<void> {
    const { board, controls, happenings } = this.stage;
    const reply = this.state.replies.find(({ id }) => id === replyId);
    if (reply?.status !== 'queued' || !maySpeak(this.state, reply, controls.mode)) {
      return this.apply((draft) => onReplyDone(draft, replyId, null));
    }
    const text = await this.compose(reply);
    happenings.push({ kind: 'reply', template: reply.template, text });
    this.apply((draft) => onReplyDone(draft, replyId, { text, sentAt: board.now }));
  }

  private async compose(reply: Reply): Promise<string> {
    const { shop, candidate } = this.stage;
    const { translations, model, prompts } = candidate;
    const text = await fillIn(this.state, reply, {
      shop,
      translations,
      orderLines: async (revision) => this.orderReader.linesOf(revision),
    });
    if (!model || !shop.draftReplies || !mayFrame(this.state, shop, reply)) return text;
    const means = { model, instructions: prompts.frame };
    const { framed, completion } = await askForFrame(this.state, text, means);
    this.noteModelCall(completion);
    return framed ?? text;
  }

  private handOver({ data: { handoverId } }: MessageOf<'hand-over'>): void {
    const { scenario, controls, happenings } = this.stage;
    const { handovers } = this.state;
    const handover = handovers.find(({ id }) => id === handoverId);
    if (!handover) return;
    const endpoint = controls.mode === 'shadow' ? 'absent' : scenario.endpoints.createTicket;
    if (endpoint !== 'absent') happenings.push({ kind: 'ticket', cause: handover.cause });
    const outcomes = {
      up: { status: 'opened', ticketId: `T-${handovers.indexOf(handover) + 1}` },
      down: { status: 'listed_after_failure', ticketId: null },
      absent: { status: 'listed', ticketId: null },
    } as const;
    this.apply((draft) => onHandoverDone(draft, handoverId, outcomes[endpoint]));
  }
}
