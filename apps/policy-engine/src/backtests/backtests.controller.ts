import {
  AgreementTally,
  askedIn,
  ChangesTally,
  decideAgain,
  ExplainedTally,
  type PastCase,
} from '@makegood/backtest';
import {
  agreementReportSchema,
  backtestRequestSchema,
  backtestSchema,
  policyCheckSchema,
  policyTextSchema,
  reportScopeSchema,
  trialRequestSchema,
  trialSchema,
  type AgreementReport,
  type Backtest,
  type BacktestRequest,
  type PolicyCheck,
  type PolicyText,
  type ReportScope,
  type Shop,
  type Trial,
  type TrialRequest,
} from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Allow, Answers, Refusal, Visitor, type Visit } from '@makegood/service';
import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { findPastCase, pastCases } from '../past/past-cases.js';
import { Policies } from '../publications/policies.js';
import { checkPolicy, policyIn, refusingMistakes } from '../publications/policy-text.js';
import { WaitingLine } from './waiting-line.js';

const maxWaiting = 8;

/** Tries a policy on examples, on one case and on the whole past. Nothing here writes. */
@Controller('v1')
export class BacktestsController {
  /** They share one thread, so running together would only add up their memory. */
  private readonly line = new WaitingLine(maxWaiting);

  constructor(
    private readonly database: Database,
    private readonly policies: Policies,
  ) {}

  @Post('policy/check')
  @HttpCode(200)
  @Allow('reviewer')
  @Answers(policyCheckSchema)
  check(@Body({ schema: policyTextSchema }) { policy }: PolicyText): PolicyCheck {
    return checkPolicy(policy);
  }

  @Post('policy/trial')
  @HttpCode(200)
  @Allow('reviewer')
  @Answers(trialSchema)
  async trial(
    @Visitor() { shop }: Visit,
    @Body({ schema: trialRequestSchema }) request: TrialRequest,
  ): Promise<Trial> {
    const draft = refusingMistakes(() => policyIn(request.policy));
    const past = await findPastCase(this.database, shop, request.case);
    if (!past)
      throw new Refusal(
        404,
        'No refund request with that case id or ticket id has been decided or imported.',
      );
    const { policy } = await this.policies.inForce(this.database, shop.id);
    return {
      ticketId: past.ticketId,
      caseId: past.caseId,
      orderId: past.facts.order.id,
      inForce: decideAgain(policy, past),
      draft: decideAgain(draft, past),
    };
  }

  @Post('backtests')
  @HttpCode(200)
  @Allow('reviewer')
  @Answers(backtestSchema)
  async backtest(
    @Visitor() { shop }: Visit,
    @Body({ schema: backtestRequestSchema }) request: BacktestRequest,
  ): Promise<Backtest> {
    const draftPolicy = request.publication
      ? await this.policies.of(this.database, shop.id, request.publication)
      : refusingMistakes(() => policyIn(request.policy ?? ''));
    const { publication, policy } = await this.policies.inForce(this.database, shop.id);

    const [inForce, draft] = [new AgreementTally(policy), new AgreementTally(draftPolicy)];
    const changes = new ChangesTally();
    await this.forEachCase(shop, request, (past) => {
      const asked = askedIn(past);
      changes.add(past, inForce.add(past, asked), draft.add(past, asked));
    });
    const bar = shop.goLive.falseApprovalBarPercent;
    return {
      inForce: { ...inForce.report(bar), publication },
      draft: draft.report(bar),
      changes: changes.report(),
    };
  }

  @Get('reports/agreement')
  @Allow('staff')
  @Answers(agreementReportSchema)
  async report(
    @Visitor() { shop }: Visit,
    @Query({ schema: reportScopeSchema }) scope: ReportScope,
  ): Promise<AgreementReport> {
    const { publication, policy } = await this.policies.inForce(this.database, shop.id);
    const tally = new ExplainedTally(policy);
    await this.forEachCase(shop, scope, (past) => tally.add(past));
    return { ...tally.report(shop.goLive.falseApprovalBarPercent), publication };
  }

  private forEachCase(
    shop: Shop,
    scope: ReportScope,
    visit: (past: PastCase) => unknown,
  ): Promise<void> {
    return this.line.run(async () => {
      for await (const page of pastCases(this.database, shop, scope)) page.forEach(visit);
    });
  }
}
