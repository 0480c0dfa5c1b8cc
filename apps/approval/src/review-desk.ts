import { randomUUID } from 'node:crypto';
import type { ApprovalView, EnvironmentOf, Principal, Review } from '@makegood/contracts';
import { Database, type Origin } from '@makegood/messaging';
import { onClaim, onReview, type Draft, type Objection, type Reviewer } from '@makegood/proposal';
import { customerKey, ENVIRONMENT, Refusal } from '@makegood/service';
import { Inject, Injectable } from '@nestjs/common';
import { Cases } from './cases.js';
import { findReview } from './review-queue.js';
import { approvalViewOf } from './review-views.js';

/** A reviewer's request, by whichever way it came. */
export type ReviewerVisit = Principal & { about(subject: string): Origin };

/** Takes reviewers' decisions and claims. What it does not take is thrown as a Refusal. */
@Injectable()
export class ReviewDesk {
  constructor(
    private readonly database: Database,
    private readonly cases: Cases,
    @Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'approval'>,
  ) {}

  reviewerOf({ shopId, id, name, senior, limits, email }: Principal): Reviewer {
    const hashKey = this.environment.MAKEGOOD_CUSTOMER_HASH_KEY;
    return { id, name, senior, limits, emailKey: email && customerKey(hashKey, shopId, { email }) };
  }

  async show(shopId: string, id: string): Promise<ApprovalView> {
    const row = await findReview(this.database, shopId, id);
    if (!row) throw new Refusal(404, 'There is no such approval.');
    return approvalViewOf(row.caseId, row.gate, new Date().toISOString());
  }

  decide(visit: ReviewerVisit, approvalId: string, review: Review): Promise<ApprovalView> {
    const named = { ...review, id: randomUUID() };
    return this.change(visit, approvalId, (draft, by) => onReview(draft, approvalId, named, by));
  }

  claim(
    visit: ReviewerVisit,
    approvalId: string,
    action: Parameters<typeof onClaim>[2],
  ): Promise<ApprovalView> {
    return this.change(visit, approvalId, (draft, by) => onClaim(draft, approvalId, action, by));
  }

  /** The review is the person's act. What follows from it is the service's. */
  act(
    visit: ReviewerVisit,
    caseId: string,
    decide: (draft: Draft, by: Reviewer) => Objection | undefined,
  ): Promise<void> {
    const origin = { ...visit.about(caseId), actor: undefined };
    return this.cases.applyOrRefuse(origin, (draft) => decide(draft, this.reviewerOf(visit)));
  }

  private async change(
    visit: ReviewerVisit,
    approvalId: string,
    decide: Parameters<ReviewDesk['act']>[2],
  ): Promise<ApprovalView> {
    const { caseId } = await this.show(visit.shopId, approvalId);
    await this.act(visit, caseId, decide);
    return this.show(visit.shopId, approvalId);
  }
}
