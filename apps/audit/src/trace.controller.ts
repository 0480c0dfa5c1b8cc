import { traceSchema, type Trace } from '@makegood/contracts';
import { cloudEventType, Database, fromCloudEvent } from '@makegood/messaging';
import { Allow, Answers, pathIdSchema, Refusal, Visitor, type Visit } from '@makegood/service';
import { Controller, Get, Param } from '@nestjs/common';

@Controller('v1/cases/:id/trace')
export class TraceController {
  constructor(private readonly database: Database) {}

  /** Event ids are ordered by time, so this is the order of happening, not of arrival. */
  @Get()
  @Allow('auditor')
  @Answers(traceSchema)
  async show(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) caseId: string,
  ): Promise<Trace> {
    const records = await this.database.query<{ event: string }>(
      'SELECT event FROM records WHERE shop_id = $1 AND subject = $2 ORDER BY id',
      [shop.id, caseId],
    );
    if (records.length === 0) throw new Refusal(404, 'The trail has nothing on that case.');

    const events = records.map((record) => {
      const event = fromCloudEvent(JSON.parse(record.event));
      const { id, source, sequence, time, actor, requestId, data } = event;
      return {
        id,
        type: cloudEventType(event.name),
        source,
        sequence,
        time,
        actor,
        requestId,
        data,
      };
    });
    return { events };
  }
}
