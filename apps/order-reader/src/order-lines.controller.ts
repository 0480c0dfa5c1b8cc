import { isDeepStrictEqual } from 'node:util';
import { queries, type QueryRequest, type QueryResponse } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Allow } from '@makegood/service';
import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { itemsMeant } from './requested-items.js';
import { findRequest } from './requests.js';

@Controller()
export class OrderLinesController {
  constructor(private readonly database: Database) {}

  @Post(queries.orderLines.path)
  @HttpCode(200)
  @Allow('other_services')
  async answer(
    @Body({ schema: queries.orderLines.request }) query: QueryRequest<'orderLines'>,
  ): Promise<QueryResponse<'orderLines'>> {
    const matched = await findRequest(this.database, query);
    if (!matched) return { lines: [], itemsChanged: false };

    const { request, lines, items } = matched;
    const { laterMention } = query;
    const itemsNow = laterMention
      ? itemsMeant({ ...request, mentions: [...request.mentions, laterMention] }, lines)
      : items;
    return {
      lines: lines.map(({ id, name, quantity }) => ({ id, name, quantity })),
      itemsChanged: !isDeepStrictEqual(itemsNow, items),
    };
  }
}
