import { randomUUID } from 'node:crypto';
import {
  caseReceiptSchema,
  exceptionSchema,
  proposalViewSchema,
  signalSchema,
  type Exception,
  type ProposalView,
  type Signal,
} from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { onException, onSignal } from '@makegood/proposal';
import { Allow, Answers, pathIdSchema, Refusal, Visitor, type Visit } from '@makegood/service';
import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { caseTable } from './case-table.js';
import { Cases } from './cases.js';
import { ReviewDesk } from './review-desk.js';
import { proposalViewOf } from './review-views.js';

@Controller('v1/cases/:id')
export class CasesController {
  constructor(
    private readonly database: Database,
    private readonly cases: Cases,
    private readonly desk: ReviewDesk,
  ) {}

  @Get('proposal')
  @Allow('reviewer')
  @Answers(proposalViewSchema)
  async proposal(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) caseId: string,
  ): Promise<ProposalView> {
    const [state] = await caseTable.load(this.database, [caseId]);
    if (state?.shopId !== visit.shopId || !state.proposal) {
      throw new Refusal(404, 'This case has no decision.');
    }
    const now = new Date().toISOString();
    return proposalViewOf(state, state.proposal, this.desk.reviewerOf(visit), now);
  }

  @Post('exception')
  @HttpCode(202)
  @Allow('reviewer')
  @Answers(caseReceiptSchema)
  async grantException(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) caseId: string,
    @Body({ schema: exceptionSchema }) exception: Exception,
  ): Promise<{ caseId: string }> {
    const named = { ...exception, id: randomUUID() };
    await this.desk.act(visit, caseId, (draft, by) => onException(draft, named, by));
    return { caseId };
  }

  @Post('signal')
  @HttpCode(200)
  @Allow('integration')
  @Answers(caseReceiptSchema)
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
