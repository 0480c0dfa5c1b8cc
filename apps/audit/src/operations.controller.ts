import {
  operationsReportSchema,
  reportPeriodSchema,
  type OperationsReport,
  type ReportPeriod,
} from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Allow, Answers, Visitor, type Visit } from '@makegood/service';
import { Controller, Get, Query } from '@nestjs/common';
import { reportOperations } from './figures-table.js';

@Controller('v1/reports/operations')
export class OperationsController {
  constructor(private readonly database: Database) {}

  @Get()
  @Allow('staff')
  @Answers(operationsReportSchema)
  show(
    @Visitor() { shop }: Visit,
    @Query({ schema: reportPeriodSchema }) period: ReportPeriod,
  ): Promise<OperationsReport> {
    return reportOperations(this.database, shop.id, period);
  }
}
