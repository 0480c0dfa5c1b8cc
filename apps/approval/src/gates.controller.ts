import { randomUUID } from 'node:crypto';
import {
  approvalsQuerySchema,
  reviewSchema,
  signalSchema,
  type ApprovalsQuery,
  type ApprovalView,
  type Page,
  type Review,
  type Signal,
} from '@makegood/contracts';
import { Database, pageOf } from '@makegood/messaging';
import { Allow, pathIdSchema, positionOf, Refusal, Visitor, type Visit } from '@makegood/service';
import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { findReview, listReviews, type ReviewRow } from './case-table.js';
import { Cases } from './cases.js';
import { onReview, onSignal } from './gate-answers.js';

function viewOf({ caseId, gate }: ReviewRow): ApprovalView {
  const { verdict, rules, quote, needs } = gate.decision;
  return {
    id: gate.id,
    caseId,
    status: gate.status,
    orderId: gate.orderId,
    amountMinor: quote?.amountMinor ?? 0,
    currency: gate.currency,
    recommendation: { verdict, rules, quote },
    reviewersNeeded: needs.reviewers,
    reviews: gate.reviews,
    escalated: gate.escalated,
    deadline: gate.deadline,
  };
}

@Controller('v1')
export class GatesController {
  constructor(
    private readonly database: Database,
    private readonly cases: Cases,
  ) {}

  @Get('approvals')
  @Allow('reviewer')
  async list(
    @Visitor() { shop }: Visit,
    @Query({ schema: approvalsQuerySchema }) query: ApprovalsQuery,
  ): Promise<Page<ApprovalView>> {
    const rows = await listReviews(this.database, shop.id, { ...query, after: positionOf(query) });
    const page = pageOf(rows, query, ({ position }) => String(position));
    return { ...page, items: page.items.map(viewOf) };
  }

  @Get('approvals/:id')
  @Allow('reviewer')
  async show(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<ApprovalView> {
    const row = await findReview(this.database, shop.id, id);
    if (!row) throw new Refusal(404, 'There is no such approval.');
    return viewOf(row);
  }

  @Post('approvals/:id/decision')
  @HttpCode(200)
  @Allow('reviewer')
  async decide(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
    @Body({ schema: reviewSchema }) review: Review,
  ): Promise<ApprovalView> {
    const { caseId } = await this.show(visit, id);
    const signed = { ...review, id: randomUUID(), reviewer: visit.name };
    // The review is the person's act. What follows from it is the service's.
    const origin = { ...visit.about(caseId), actor: undefined };
    await this.cases.applyOrRefuse(origin, (draft) => onReview(draft, id, signed));
    return this.show(visit, id);
  }

  @Post('cases/:id/signal')
  @HttpCode(200)
  @Allow('integration')
  async signal(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) caseId: string,
    @Body({ schema: signalSchema }) signal: Signal,
  ): Promise<{ caseId: string }> {
    const origin = { ...visit.about(caseId), actor: undefined };
    await this.cases.applyOrRefuse(origin, (draft) => onSignal(draft, signal, visit.actor));
    return { caseId };
  }
}
