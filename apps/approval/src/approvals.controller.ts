import {
  approvalsQuerySchema,
  approvalViewSchema,
  bulkOutcomeSchema,
  bulkReviewSchema,
  claimRequestSchema,
  pageSchemaOf,
  queueCountSchema,
  reviewSchema,
  type ApprovalsQuery,
  type ApprovalView,
  type BulkOutcome,
  type BulkReview,
  type ClaimRequest,
  type Page,
  type Review,
} from '@makegood/contracts';
import { Database, pageOf } from '@makegood/messaging';
import { Allow, Answers, pathIdSchema, Refusal, Visitor, type Visit } from '@makegood/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Put, Query } from '@nestjs/common';
import { ReviewDesk } from './review-desk.js';
import { countPending, cursorOf, listReviews } from './review-queue.js';
import { approvalViewOf } from './review-views.js';

@Controller('v1/approvals')
export class ApprovalsController {
  constructor(
    private readonly database: Database,
    private readonly desk: ReviewDesk,
  ) {}

  @Get()
  @Allow('reviewer')
  @Answers(pageSchemaOf(approvalViewSchema))
  async list(
    @Visitor() visit: Visit,
    @Query({ schema: approvalsQuerySchema }) query: ApprovalsQuery,
  ): Promise<Page<ApprovalView>> {
    const page = pageOf(await listReviews(this.database, visit, query), query, cursorOf);
    const now = new Date().toISOString();
    return {
      ...page,
      items: page.items.map(({ caseId, gate }) => approvalViewOf(caseId, gate, now)),
    };
  }

  @Get('count')
  @Allow('reviewer')
  @Answers(queueCountSchema)
  async count(@Visitor() { shop }: Visit): Promise<{ pending: number }> {
    return { pending: await countPending(this.database, shop.id) };
  }

  @Post('decisions')
  @HttpCode(200)
  @Allow('reviewer')
  @Answers(bulkOutcomeSchema)
  async decideMany(
    @Visitor() visit: Visit,
    @Body({ schema: bulkReviewSchema }) { ids, ...review }: BulkReview,
  ): Promise<BulkOutcome> {
    const results = [...new Set(ids)].map(async (id) => {
      try {
        await this.desk.decide(visit, id, review);
        return { id, status: 200, detail: null };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { id, status: error.status, detail: error.message };
      }
    });
    return { results: await Promise.all(results) };
  }

  @Get(':id')
  @Allow('reviewer')
  @Answers(approvalViewSchema)
  show(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<ApprovalView> {
    return this.desk.show(shop.id, id);
  }

  @Post(':id/decision')
  @HttpCode(200)
  @Allow('reviewer')
  @Answers(approvalViewSchema)
  decide(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
    @Body({ schema: reviewSchema }) review: Review,
  ): Promise<ApprovalView> {
    return this.desk.decide(visit, id, review);
  }

  @Put(':id/claim')
  @Allow('reviewer')
  @Answers(approvalViewSchema)
  claim(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
    @Body({ schema: claimRequestSchema }) { takeOver }: ClaimRequest,
  ): Promise<ApprovalView> {
    return this.desk.claim(visit, id, takeOver ? 'take_over' : 'claim');
  }

  @Delete(':id/claim')
  @Allow('reviewer')
  @Answers(approvalViewSchema)
  release(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<ApprovalView> {
    return this.desk.claim(visit, id, 'release');
  }
}
