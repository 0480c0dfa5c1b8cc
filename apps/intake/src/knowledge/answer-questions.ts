import type { KnowledgeAnswer } from '@makegood/contracts';
import { notePublication, onPolicyDescribed } from '@makegood/conversation';
import {
  callLogOf,
  Database,
  event,
  Messaging,
  type MessageOf,
  type Outgoing,
} from '@makegood/messaging';
import { Shops } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cases } from '../cases.js';
import { Publications } from '../publications.js';
import { Knowledge } from './knowledge.js';
import { chooseAnswer, questionIn } from './policy-question.js';
import { hasDocuments, type Scope } from './ranking.js';

type Described = MessageOf<'policy.described'>;

function recordOf(answer: KnowledgeAnswer): Outgoing {
  const quoted = answer.outcome === 'quoted' ? [answer.passage.id] : [];
  const passageIds = answer.outcome === 'contradicted' ? answer.passageIds : quoted;
  return event('knowledge.consulted', { outcome: answer.outcome, passageIds });
}

/** Answers a question about the policy, from the documents for customers where any is pinned. */
@Injectable()
export class AnswerQuestions implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly database: Database,
    private readonly shops: Shops,
    private readonly cases: Cases,
    private readonly publications: Publications,
    private readonly knowledge: Knowledge,
  ) {}

  onModuleInit(): void {
    this.messaging.on('policy.described', (described) => this.answer(described));
  }

  private async answer(described: Described): Promise<void> {
    const { shopId, data: policy } = described;
    const { number, knowledge: pins } = await this.publications.inForce(shopId);
    const answer = await this.consult({ shopId, pins, audience: 'customers' }, described);
    await this.cases.apply(described, (draft) => {
      if (answer) {
        notePublication(draft.state, number);
        draft.send.push(recordOf(answer));
      }
      onPolicyDescribed(draft, policy, answer);
    });
  }

  private async consult(scope: Scope, described: Described): Promise<KnowledgeAnswer | undefined> {
    const { shopId, subject, data: policy } = described;
    if (scope.pins.length === 0 || !(await hasDocuments(this.database, scope))) return undefined;
    const state = await this.cases.find(shopId, subject);
    const text = state?.policyQuestions?.[policy.question ?? -1];
    if (text === undefined) return undefined;

    const question = questionIn(text);
    const search = { ...scope, calls: callLogOf(described) };
    const { hits } = await this.knowledge.find(search, question.query, question.subject);
    return chooseAnswer(question, hits, {
      ...policy.otherWindows,
      days: policy.windowDays,
      from: policy.windowFrom,
      hasExceptions: policy.hasExceptions,
      answersAbove: this.shops.get(shopId).embeddings?.answersAbove,
    });
  }
}
