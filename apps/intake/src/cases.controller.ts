import {
  casesQuerySchema,
  pageQuerySchema,
  type CasesQuery,
  type CaseView,
  type MessageView,
  type Page,
  type PageQuery,
} from '@makegood/contracts';
import { Database, pageOf } from '@makegood/messaging';
import { Allow, pathIdSchema, positionOf, Refusal, Visitor, type Visit } from '@makegood/service';
import { maskCardNumbers } from '@makegood/understanding';
import { Controller, Delete, Get, Param, Put, Query } from '@nestjs/common';
import { listCases } from './case-table.js';
import { viewOf } from './case-view.js';
import { Cases } from './cases.js';
import { handBack, takeOver } from './conversation/upkeep.js';
import { messagesOf, type StoredMessage } from './message-table.js';
import { ownWords } from './reading/own-words.js';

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
  ) {}

  @Get()
  @Allow('any_role')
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
  async show(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<CaseView> {
    const state = await this.cases.find(shop.id, id);
    if (!state) throw new Refusal(404, 'There is no such case.');
    return viewOf(state);
  }

  @Get(':id/messages')
  @Allow('reviewer')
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
  async takeOver(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<CaseView> {
    await this.cases.apply(visit.about(id), takeOver);
    return this.show(visit, id);
  }

  @Delete(':id/takeover')
  @Allow('reviewer')
  async handBack(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<CaseView> {
    await this.cases.apply(visit.about(id), handBack);
    return this.show(visit, id);
  }
}
