import { investigationSchema, type Investigation } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Allow, Answers, pathIdSchema, Refusal, Visitor, type Visit } from '@makegood/service';
import { Controller, Get, Param } from '@nestjs/common';
import { latestInvestigation } from './investigation-table.js';

@Controller('v1/cases/:id/investigation')
export class InvestigationController {
  constructor(private readonly database: Database) {}

  @Get()
  @Allow('reviewer')
  @Answers(investigationSchema)
  async show(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) caseId: string,
  ): Promise<Investigation> {
    const investigation = await latestInvestigation(this.database, shop.id, caseId);
    if (!investigation) throw new Refusal(404, 'This case has no investigation.');
    return investigation;
  }
}
