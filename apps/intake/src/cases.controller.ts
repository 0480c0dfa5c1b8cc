import {
  casesQuerySchema,
  caseViewSchema,
  conversationViewSchema,
  messageViewSchema,
  pageQuerySchema,
  pageSchemaOf,
  previewQuerySchema,
  type CasesQuery,
  type CaseView,
  type ConversationView,
  type MessageView,
  type Page,
  type PageQuery,
  type PreviewQuery,
} from '@makegood/contracts';
import {
  handBack,
  money,
  ownWords,
  takeOver,
  type Case,
  type StoredMessage,
} from '@makegood/conversation';
import { Database, pageOf } from '@makegood/messaging';
import {
  Allow,
  Answers,
  pathIdSchema,
  positionOf,
  Refusal,
  Visitor,
  type Visit,
} from '@makegood/service';
import { maskCardNumbers } from '@makegood/understanding';
import { Controller, Delete, Get, Param, Put, Query } from '@nestjs/common';
import { listCases } from './case-table.js';
import { viewOf } from './case-view.js';
import { Cases } from './cases.js';
import { laterMessages, messagesOf } from './message-table.js';
import { Publications } from './publications.js';
import { Wordings } from './replies/wordings.js';

function viewOfMessage({ id, ticket, receivedAt }: StoredMessage): MessageView {
  return {
    id,
    messageId: ticket.messageId,
    author: ticket.author ?? 'customer',
    subject: ticket.subject ? maskCardNumbers(ticket.subject) : null,
    text: ownWords(ticket.text),
    attachments: ticket.attachments ?? [],
    receivedAt,
  };
}

@Controller('v1/cases')
export class CasesController {
  constructor(
    private readonly database: Database,
    private readonly cases: Cases,
    private readonly wordings: Wordings,
    private readonly publications: Publications,
  ) {}

  @Get()
  @Allow('any_role')
  @Answers(pageSchemaOf(caseViewSchema))
  async list(
    @Visitor() { shop }: Visit,
    @Query({ schema: casesQuerySchema }) query: CasesQuery,
  ): Promise<Page<CaseView>> {
    const rows = await listCases(this.database, shop.id, { ...query, after: positionOf(query) });
    const page = pageOf(rows, query, ({ position }) => String(position));
    return { ...page, items: page.items.map(({ record }) => viewOf(record)) };
  }

  @Get(':id')
  @Allow('any_role')
  @Answers(caseViewSchema)
  async show(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<CaseView> {
    return viewOf(await this.existing(shop.id, id));
  }

  @Get(':id/conversation')
  @Allow('reviewer')
  @Answers(conversationViewSchema)
  async conversation(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
    @Query({ schema: previewQuerySchema }) query: PreviewQuery,
  ): Promise<ConversationView> {
    const state = await this.existing(shop.id, id);
    const messages = await laterMessages(this.database, state, 0);
    return {
      case: viewOf(state),
      channel: state.channel,
      customer: { email: state.customer.email, id: state.customer.customerId },
      reading: state.reading,
      messages: messages.map(viewOfMessage),
      previews: await this.previewsOf(state, query),
    };
  }

  @Get(':id/messages')
  @Allow('reviewer')
  @Answers(pageSchemaOf(messageViewSchema))
  async messages(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<MessageView>> {
    await this.show(visit, id);
    const range = { after: positionOf(query), limit: query.limit + 1 };
    const rows = await messagesOf(this.database, { shopId: visit.shop.id, id }, range);
    const page = pageOf(rows, query, ({ position }) => String(position));
    return { ...page, items: page.items.map(viewOfMessage) };
  }

  @Put(':id/takeover')
  @Allow('reviewer')
  @Answers(caseViewSchema)
  async takeOver(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<CaseView> {
    await this.cases.apply(visit.about(id), takeOver);
    return this.show(visit, id);
  }

  @Delete(':id/takeover')
  @Allow('reviewer')
  @Answers(caseViewSchema)
  async handBack(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<CaseView> {
    await this.cases.apply(visit.about(id), handBack);
    return this.show(visit, id);
  }

  private async existing(shopId: string, id: string): Promise<Case> {
    const state = await this.cases.find(shopId, id);
    if (!state) throw new Refusal(404, 'There is no such case.');
    return state;
  }

  private async previewsOf(
    state: Case,
    query: PreviewQuery,
  ): Promise<ConversationView['previews']> {
    const { decision, request, lastDenied } = state;
    const order = (request?.purpose === 'refund' ? request : lastDenied)?.orderRef;
    if (!decision?.currency || !order) return null;
    const amount = money(query.amountMinor ?? decision.amountMinor, decision.currency);
    const values = { order, amount, refundId: '[to come]' };
    const pinned = await this.publications.inForce(state.shopId);
    return {
      approved: await this.wordings.textOf(state, { template: 'refunded', values }, pinned),
      rejected: await this.wordings.textOf(state, { template: 'rejected', values }, pinned),
    };
  }
}
