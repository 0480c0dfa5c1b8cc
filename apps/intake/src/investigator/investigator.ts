import { type Case, money } from '@makegood/conversation';
import {
  callLogOf,
  Committer,
  Database,
  event,
  job,
  Messaging,
  originOf,
  type MessageOf,
} from '@makegood/messaging';
import { Shops } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cases } from '../cases.js';
import { Publications, type Pinned } from '../publications.js';
import { Classifiers } from '../reading/classifiers.js';
import { Wordings } from '../replies/wordings.js';
import { CaseSources } from './case-sources.js';
import { investigate, type Commission } from './investigate.js';
import {
  addToolCall,
  beginRun,
  insertInvestigation,
  savePhase,
  saveResult,
} from './investigation-table.js';
import type { Journal } from './notebook.js';
import type { Conclusion } from './rule-made.js';
import type { Subject } from './tools.js';

const replies = {
  approve_refund: 'refunded',
  deny_refund: 'rejected',
  needs_more_info: 'waiting_for_review',
} as const;

/** Prepares a review. It changes nothing on the case, so it can neither delay nor decide it. */
@Injectable()
export class Investigator implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly shops: Shops,
    private readonly cases: Cases,
    private readonly publications: Publications,
    private readonly classifiers: Classifiers,
    private readonly wordings: Wordings,
    private readonly sources: CaseSources,
  ) {}

  onModuleInit(): void {
    this.messaging.on('open-investigation', (opening) => this.open(opening));
    this.messaging.on('investigate', (run) => this.run(run));
  }

  private open(opening: MessageOf<'open-investigation'>): Promise<void> {
    const { shopId, subject: caseId, time: startedAt, data } = opening;
    const { approvalId } = data;
    return this.committer.commit(opening, [], async (tx) => {
      await insertInvestigation(tx, { shopId, caseId, startedAt }, data);
      tx.send(
        opening,
        event('investigation.started', { approvalId }),
        job('investigate', { approvalId }),
      );
    });
  }

  private async run(run: MessageOf<'investigate'>): Promise<void> {
    const { approvalId } = run.data;
    const state = await this.cases.find(run.shopId, run.subject);
    const begun = await beginRun(this.database, approvalId);
    if (!state || !begun) return;

    const { subject, runs } = begun;
    const pinned = await this.publications.inForce(run.shopId);
    const assignment = this.assignmentFor(state, subject, pinned);
    // What an interrupted run has spent is lost, and its budget must not be spent again.
    const isInterrupted = runs > 1 && assignment !== undefined;
    const { recommendation, stopped: limit } = await investigate({
      sources: this.sources.of(state, subject, pinned, callLogOf(run)),
      journal: this.journalOf(run),
      customer: { email: state.customer.email, id: state.customer.customerId },
      assignment: isInterrupted ? undefined : assignment,
      replyFor: (conclusion) => this.replyFor(conclusion, state, subject, pinned),
    });

    const stopped = isInterrupted ? 'interrupted' : limit;
    const { action, madeBy, amountMinor, failedChecks, model } = recommendation;
    const finished = {
      approvalId,
      action,
      madeBy,
      amountMinor,
      stopped,
      passedChecks: failedChecks.length === 0,
    };
    await this.committer.commit(run, [], async (tx) => {
      await saveResult(tx, approvalId, { recommendation, stopped });
      tx.send(
        run,
        event(
          'investigation.finished',
          finished,
          model ? { actor: { kind: 'model', id: model } } : {},
        ),
      );
    });
  }

  private assignmentFor(state: Case, subject: Subject, pinned: Pinned): Commission['assignment'] {
    const { useModel, ...limits } = this.shops.get(state.shopId).investigator;
    const model = this.classifiers.modelOf(state.shopId, pinned);
    if (!useModel || !model || !pinned.model) return undefined;
    // These are the customer's own words with card numbers masked, and never a challenge's answer.
    const wrote = state.request?.revision === subject.revision ? state.request.mentions : [];
    const request = { requestedAt: subject.requestedAt, claims: subject.claims, wrote };
    return {
      model,
      modelName: pinned.model,
      instructions: pinned.prompts.investigate,
      request,
      limits,
    };
  }

  private replyFor(
    { action, amountMinor }: Conclusion,
    state: Case,
    { facts }: Subject,
    pinned: Pinned,
  ): Promise<string> {
    const { id: order, currency } = facts.order;
    const values = { order, amount: money(amountMinor ?? 0, currency), refundId: '[to come]' };
    return this.wordings.textOf(state, { template: replies[action], values }, pinned);
  }

  private journalOf(run: MessageOf<'investigate'>): Journal {
    const { approvalId } = run.data;
    const origin = originOf(run);
    return {
      enter: (phase) => savePhase(this.database, approvalId, phase),
      toolCalled: ({ query, ...call }) =>
        this.committer.transaction(async (tx) => {
          await addToolCall(tx, approvalId, { ...call, query });
          tx.send(origin, event('investigation.tool_called', { approvalId, ...call }));
        }),
      modelCalled: (modelCall) => {
        const actor = { kind: 'model', id: modelCall.model } as const;
        return this.committer.send(
          origin,
          event('investigation.model_called', { approvalId, modelCall }, { actor }),
        );
      },
    };
  }
}
