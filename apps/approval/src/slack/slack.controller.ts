import { setTimeout as sleep } from 'node:timers/promises';
import type { Review } from '@makegood/contracts';
import { callLogOf, Committer, Database, shopSubject } from '@makegood/messaging';
import { describeMoney } from '@makegood/money';
import {
  Allow,
  LOG,
  originOfRequest,
  Refusal,
  Shops,
  TakesForm,
  validated,
  type Logger,
  type Request,
} from '@makegood/service';
import { Controller, HttpCode, Inject, Param, Post, Req } from '@nestjs/common';
import { findPeople, principalOf } from '../access/people-table.js';
import { ReviewDesk, type ReviewerVisit } from '../review-desk.js';
import { clickIn, interactionFormSchema, isSignedBySlack, type Click } from './clicks.js';
import { noticeOf } from './review-message.js';
import { SlackApi } from './slack-api.js';

/** Slack waits three seconds for the answer. A slower decision goes on after it. */
const answerWithinMs = 1500;

@Controller('v1/webhooks/:shopId/slack')
export class SlackController {
  constructor(
    private readonly shops: Shops,
    private readonly database: Database,
    private readonly committer: Committer,
    private readonly desk: ReviewDesk,
    private readonly api: SlackApi,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  @Post()
  @HttpCode(200)
  @Allow('signature')
  @TakesForm(interactionFormSchema)
  async receive(@Param('shopId') shopId: string, @Req() request: Request): Promise<void> {
    const slack = this.shops.find(shopId)?.slack;
    if (!slack) throw new Refusal(404, 'No such webhook is set up.');
    if (!isSignedBySlack(request, this.shops.secret(slack.signingSecret), Date.now())) {
      throw new Refusal(401, 'The X-Slack-Signature is missing, wrong or over five minutes old.');
    }
    const { payload } = validated(interactionFormSchema, request.body);
    if (payload.team?.id !== slack.teamId) {
      throw new Refusal(403, "This comes from another workspace than the shop's.");
    }
    const click = clickIn(payload);
    if (!click) return;

    const clicker = { channel: payload.channel?.id ?? slack.channel, user: payload.user.id };
    const deciding = this.reviewerFor(shopId, clicker.user, request)
      .then((reviewer) => this.decide(reviewer, click))
      .catch((error: unknown) => {
        const actor = { kind: 'service', id: 'approval' } as const;
        const origin = originOfRequest(request, { shopId, subject: shopSubject, actor });
        this.api
          .tell(slack, clicker, noticeOf(this.explain(error, request)), callLogOf(origin))
          .finally(() => this.committer.commitCalls(origin))
          .catch((err: unknown) => this.log.warn({ err, shopId }, 'a refusal was not told'));
      });
    await Promise.race([deciding, sleep(answerWithinMs)]);
  }

  /** Anyone in the channel can press a button. */
  private async reviewerFor(
    shopId: string,
    slackUserId: string,
    request: Request,
  ): Promise<ReviewerVisit> {
    const [person] = await findPeople(this.database, { shopId, slackUserId });
    if (!person || person.disabled) {
      const remedy = `Ask an admin to add your member id, ${slackUserId}, to your account.`;
      throw new Refusal(403, `No active Makegood account has your Slack account. ${remedy}`);
    }
    if (person.role !== 'reviewer' && person.role !== 'admin') {
      throw new Refusal(403, `This needs the reviewer role, and you have ${person.role}.`);
    }
    const actor = { kind: 'person', id: person.id } as const;
    return {
      ...principalOf(person, 'slack'),
      about: (subject) => originOfRequest(request, { shopId, subject, actor }),
    };
  }

  private async decide(reviewer: ReviewerVisit, click: Click): Promise<void> {
    const { decision, approvalId, shownMinor } = click;
    const review: Review = { decision, reason: 'Decided with a button in Slack.' };
    if (decision === 'approved') {
      const { status, amountMinor, currency } = await this.desk.show(reviewer.shopId, approvalId);
      if (status === 'pending' && amountMinor !== shownMinor) {
        const amount = describeMoney(amountMinor, currency);
        throw new Refusal(409, `The amount is now ${amount}. Look at it again before you approve.`);
      }
      review.amountMinor = shownMinor;
    }
    await this.desk.decide(reviewer, approvalId, review);
  }

  private explain(error: unknown, { id: requestId }: Request): string {
    if (error instanceof Refusal) return error.message;
    this.log.error({ err: error, requestId }, 'a decision from Slack failed');
    return 'Your decision may not have been recorded. Open the case to see, or try again.';
  }
}
