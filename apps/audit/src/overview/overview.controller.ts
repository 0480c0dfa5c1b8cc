import {
  overviewQuerySchema,
  overviewSchema,
  type Overview,
  type OverviewQuery,
} from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Allow, Answers, Refusal, Visitor, type Visit } from '@makegood/service';
import { Controller, Get, Query } from '@nestjs/common';
import { overviewOf } from './overview-figures.js';
import { maxDays, stepsOf } from './steps.js';

@Controller('v1/reports/overview')
export class OverviewController {
  constructor(private readonly database: Database) {}

  @Get()
  @Allow('staff')
  @Answers(overviewSchema)
  show(
    @Visitor() { shopId }: Visit,
    @Query({ schema: overviewQuerySchema }) query: OverviewQuery,
  ): Promise<Overview> {
    const steps = stepsOf(query, new Date());
    if (!steps) {
      throw new Refusal(
        400,
        `A period runs from its first day to its last, for ${maxDays} days at most.`,
      );
    }
    return overviewOf(this.database, shopId, steps);
  }
}
