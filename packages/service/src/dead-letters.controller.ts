import {
  deadLetterSchema,
  pageQuerySchema,
  pageSchemaOf,
  type DeadLetter,
  type Page,
  type PageQuery,
} from '@makegood/contracts';
import { Messaging, shopSubject } from '@makegood/messaging';
import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { Allow, Visitor, type Visit } from './access.js';
import { Refusal } from './problem.js';
import { Answers } from './route-marks.js';
import { pathIdSchema } from './validation.js';

/** The console uses `:service` to choose which service answers. */
@Controller('v1/services/:service/dead-letters')
export class DeadLettersController {
  constructor(private readonly messaging: Messaging) {}

  @Get()
  @Allow('admin')
  @Answers(pageSchemaOf(deadLetterSchema))
  list(
    @Visitor() visit: Visit,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<DeadLetter>> {
    return this.messaging.deadLetters.list(visit.shop.id, query);
  }

  @Post(':id/redrive')
  @HttpCode(202)
  @Allow('admin')
  async redrive(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<{ id: string }> {
    const found = await this.messaging.deadLetters.redrive(visit.about(shopSubject), id);
    if (!found) throw new Refusal(404, 'There is no such dead letter.');
    return { id };
  }
}
