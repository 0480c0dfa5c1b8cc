import { queries, type QueryRequest, type QueryResponse } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { linesOf } from '@makegood/order-facts';
import { Allow } from '@makegood/service';
import { Body, Controller, HttpCode, Post } from '@nestjs/common';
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
    return linesOf(await findRequest(this.database, query), query.laterMention);
  }
}
