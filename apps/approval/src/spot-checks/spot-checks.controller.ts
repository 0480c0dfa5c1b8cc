import {
  pageSchemaOf,
  spotCheckAnswerSchema,
  spotCheckSchema,
  spotChecksQuerySchema,
  spotCheckStandingSchema,
  type Page,
  type SpotCheck,
  type SpotCheckAnswer,
  type SpotChecksQuery,
  type SpotCheckStanding,
} from '@makegood/contracts';
import { Committer, Database, event, Messaging, pageOf, type MessageOf } from '@makegood/messaging';
import { ownRequest } from '@makegood/proposal';
import {
  Allow,
  Answers,
  pathIdSchema,
  positionOf,
  Refusal,
  Shops,
  Visitor,
  type Visit,
} from '@makegood/service';
import {
  Body,
  Controller,
  Get,
  HttpCode,
  Param,
  Post,
  Query,
  type OnModuleInit,
} from '@nestjs/common';
import { caseTable } from '../case-table.js';
import { ReviewDesk } from '../review-desk.js';
import { measureSpotChecks, stopIfOverBar } from './safety-switch.js';
import {
  countPendingChecks,
  findSpotCheck,
  insertSpotCheck,
  listSpotChecks,
  saveAnswer,
} from './spot-check-table.js';

@Controller('v1/spot-checks')
export class SpotChecksController implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly shops: Shops,
    private readonly desk: ReviewDesk,
  ) {}

  onModuleInit(): void {
    this.messaging.on('open-spot-check', (job) => this.open(job));
  }

  @Get()
  @Allow('reviewer')
  @Answers(pageSchemaOf(spotCheckSchema))
  async list(
    @Visitor() { shop }: Visit,
    @Query({ schema: spotChecksQuerySchema }) query: SpotChecksQuery,
  ): Promise<Page<SpotCheck>> {
    const rows = await listSpotChecks(this.database, shop.id, {
      ...query,
      after: positionOf(query),
    });
    const page = pageOf(rows, query, ({ position }) => String(position));
    return { ...page, items: page.items.map((row) => spotCheckSchema.parse(row)) };
  }

  @Get('standing')
  @Allow('staff')
  @Answers(spotCheckStandingSchema)
  async standing(@Visitor() { shop }: Visit): Promise<SpotCheckStanding> {
    return {
      pending: await countPendingChecks(this.database, shop.id),
      barPercent: shop.goLive.falseApprovalBarPercent,
      falseApprovals: await measureSpotChecks(this.database, shop),
    };
  }

  @Post(':id/decision')
  @HttpCode(200)
  @Allow('reviewer')
  @Answers(spotCheckSchema)
  async decide(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
    @Body({ schema: spotCheckAnswerSchema }) { decision, reason }: SpotCheckAnswer,
  ): Promise<SpotCheck> {
    const check = await findSpotCheck(this.database, visit.shop.id, id);
    if (!check) throw new Refusal(404, 'There is no such spot check.');
    await this.refuseOwnRequest(visit, check.caseId);

    const answer = {
      reviewer: visit.id,
      reviewerName: visit.name,
      reason,
      at: new Date().toISOString(),
    };
    const answered = spotCheckSchema.parse({ ...check, status: decision, answer });
    const agreed = decision === 'agreed';
    const origin = visit.about(check.caseId);
    await this.committer.transaction(async (tx) => {
      if (!(await saveAnswer(tx, visit.shop.id, answered))) {
        throw new Refusal(409, 'This spot check has already been answered.');
      }
      tx.send(
        origin,
        event('spot_check.answered', { revision: check.revision, spotCheckId: id, agreed }),
      );
      if (!agreed) await stopIfOverBar(tx, origin, visit.shop);
    });
    return answered;
  }

  private async refuseOwnRequest(visit: Visit, caseId: string): Promise<void> {
    const [state] = await caseTable.load(this.database, [caseId]);
    const objection =
      state?.proposal && ownRequest(state.proposal.judgement, this.desk.reviewerOf(visit));
    if (objection) throw new Refusal(403, objection.detail);
  }

  private open(job: MessageOf<'open-spot-check'>): Promise<void> {
    const { shopId, subject: caseId, data } = job;
    return this.committer.commit(job, [], async (tx) => {
      await insertSpotCheck(tx, { shopId, caseId }, data);
      if (data.agreed === false) await stopIfOverBar(tx, job, this.shops.get(shopId));
    });
  }
}
