import { traceSchema, type Trace } from '@makegood/contracts';
import { Database, fromCloudEvent } from '@makegood/messaging';
import { Allow, Answers, pathIdSchema, Refusal, Visitor, type Visit } from '@makegood/service';
import { Controller, Get, Param } from '@nestjs/common';
import { buildTrace } from './trace/build-trace.js';

@Controller('v1/cases/:id/trace')
export class TraceController {
  constructor(private readonly database: Database) {}

  @Get()
  @Allow('auditor')
  @Answers(traceSchema)
  async show(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) caseId: string,
  ): Promise<Trace> {
    const records = await this.database.query<{ event: string }>(
      'SELECT event FROM records WHERE shop_id = $1 AND subject = $2',
      [shop.id, caseId],
    );
    if (records.length === 0) throw new Refusal(404, 'The trail has nothing on that case.');

    const recorded = records.map(({ event }) => fromCloudEvent(JSON.parse(event)));
    return buildTrace(caseId, recorded);
  }
}
