import {
  historyBatchSchema,
  historyCountsSchema,
  historySummarySchema,
  importProgressSchema,
  outcomeSchema,
  sha256Schema,
  type EnvironmentOf,
  type HistoryBatch,
  type HistoryCounts,
  type HistorySummary,
  type ImportProgress,
  type Outcome,
} from '@makegood/contracts';
import { Committer, Database, event, shopSubject } from '@makegood/messaging';
import {
  Allow,
  Answers,
  customerKey,
  customerKeyOf,
  ENVIRONMENT,
  Visitor,
  type Visit,
} from '@makegood/service';
import { Body, Controller, Delete, Get, HttpCode, Inject, Param, Post } from '@nestjs/common';
import {
  clearHistory,
  progressOf,
  refreshStatistics,
  saveBatch,
  saveOutcomes,
  summariseHistory,
} from './import-tables.js';

/** What comes in here is only stored. No event of it has a subscriber that could pay or reply. */
@Controller('v1')
export class HistoryController {
  constructor(
    private readonly committer: Committer,
    private readonly database: Database,
    @Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'policy-engine'>,
  ) {}

  @Post('history')
  @HttpCode(200)
  @Allow('admin')
  @Answers(historyCountsSchema)
  async add(
    @Visitor() visit: Visit,
    @Body({ schema: historyBatchSchema }) batch: HistoryBatch,
  ): Promise<HistoryCounts> {
    const shopId = visit.shop.id;
    const hashKey = this.environment.MAKEGOOD_CUSTOMER_HASH_KEY;
    const orders = batch.orders.map(({ customer, ...facts }) => ({
      facts,
      customerKey: customerKeyOf(hashKey, shopId, { id: facts.id, customer }),
      accountKey: customer.id ? customerKey(hashKey, shopId, { id: customer.id }) : null,
    }));
    const counts = {
      orders: orders.length,
      tickets: batch.tickets.length,
      refunds: batch.refunds.length,
      outcomes: batch.outcomes.length,
    };
    await this.committer.transaction(async (tx) => {
      await saveBatch(tx, shopId, { ...batch, orders });
      tx.send(visit.about(shopSubject), event('history.imported', counts));
    });
    if (batch.progress?.finished) await refreshStatistics(this.database);
    return counts;
  }

  @Get('history')
  @Allow('auditor')
  @Answers(historySummarySchema)
  summarise(@Visitor() { shop }: Visit): Promise<HistorySummary> {
    return summariseHistory(this.database, shop.id);
  }

  @Delete('history')
  @Allow('admin')
  @Answers(historyCountsSchema)
  clear(@Visitor() visit: Visit): Promise<HistoryCounts> {
    return this.committer.transaction(async (tx) => {
      const counts = await clearHistory(tx, visit.shop.id);
      tx.send(visit.about(shopSubject), event('history.cleared', counts));
      return counts;
    });
  }

  @Get('history/imports/:fileHash')
  @Allow('admin')
  @Answers(importProgressSchema)
  progress(
    @Visitor() { shop }: Visit,
    @Param('fileHash', { schema: sha256Schema }) id: string,
  ): Promise<ImportProgress> {
    return progressOf(this.database, shop.id, id);
  }

  /** It may come before its ticket, and a later one replaces it. */
  @Post('outcomes')
  @HttpCode(200)
  @Allow('integration')
  @Answers(outcomeSchema)
  async report(
    @Visitor() visit: Visit,
    @Body({ schema: outcomeSchema }) outcome: Outcome,
  ): Promise<Outcome> {
    await this.committer.transaction(async (tx) => {
      await saveOutcomes(tx, visit.shop.id, [outcome]);
      tx.send(visit.about(shopSubject), event('outcome.reported', outcome));
    });
    return outcome;
  }
}
