import { ConfigError, type Intent, type Reason, type Shop } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Shops } from '@makegood/service';
import {
  builtInClassifier,
  classifyText,
  findReason,
  loadClassifier,
  type Classification,
  type Classifier,
} from '@makegood/understanding';
import { Injectable } from '@nestjs/common';
import type { Case } from '../conversation/case.js';
import { recordModelCall } from '../message-table.js';
import { Publications, type Pinned } from '../publications.js';
import { classifyPrompt } from './classify-prompt.js';
import { Model, type ModelCall } from './model.js';
import type { PlainReading } from './read-turn.js';

export interface Claimed {
  intent: Intent;
  reason: Reason | null;
  confidence: number;
  classifier: 'built_in' | 'model';
  modelCall: ModelCall | null;
  publication: number | null;
}

/** Under any sensible policy's floor, so that a reviewer sees the request. */
const confidenceWhenContradicted = 0.25;

function loadOwnClassifier(shops: Shops, { id, conversation }: Shop): Classifier {
  if (!conversation.classifier) return builtInClassifier();
  try {
    return loadClassifier(shops.resolvePath(conversation.classifier));
  } catch (error) {
    throw new ConfigError(`the classifier of ${id}: ${(error as Error).message}`);
  }
}

/** The subject counts only when the body alone does not say what is wanted. */
function classifyBuiltIn({ body, text }: PlainReading, classifier: Classifier): Classification {
  const alone = classifyText(body, classifier);
  const found = alone.intent === 'other' && text !== body ? classifyText(text, classifier) : alone;
  return { ...found, reason: found.reason ?? findReason(text, classifier) };
}

/** Asks the shop's model if it has one, and the built-in classifier whenever that gives nothing. */
@Injectable()
export class Classifiers {
  private readonly builtIn = new Map<string, Classifier>();
  private readonly models = new Map<string, Model>();

  constructor(
    shops: Shops,
    private readonly database: Database,
    private readonly publications: Publications,
  ) {
    for (const shop of shops.all) {
      this.builtIn.set(shop.id, loadOwnClassifier(shops, shop));
      if (!shop.model) continue;
      const { apiKey } = shop.model;
      this.models.set(shop.id, new Model(shop.model, apiKey && shops.secret(apiKey)));
    }
  }

  modelOf(shopId: string, { model }: Pinned): Model | undefined {
    return model === null ? undefined : this.models.get(shopId)?.named(model);
  }

  async classify(state: Case, reading: PlainReading, messageRef: string): Promise<Claimed> {
    const own = classifyBuiltIn(reading, this.builtIn.get(state.shopId) ?? builtInClassifier());
    const { intent, reason, confidence } = own;
    const pinned = await this.publications.inForce(state.shopId);
    const fallback: Claimed = {
      intent,
      reason,
      confidence,
      classifier: 'built_in',
      modelCall: null,
      publication: pinned.number,
    };

    // The answer to a challenge is a secret, and a bare yes or thanks needs no model.
    const needsNoModel =
      state.question === 'proof' || reading.isCourtesy || reading.answer === 'yes' || !reading.text;
    const model = this.modelOf(state.shopId, pinned);
    if (!model || needsNoModel) return fallback;

    const completion = await model.complete(classifyPrompt(pinned.prompts.classify), reading.text);
    await recordModelCall(this.database, state, messageRef, completion);
    const { output, call: modelCall } = completion;
    if (!output) return { ...fallback, modelCall };

    const readsOtherwise = !own.abstained && intent !== output.intent;
    const givesOtherReason = reason === 'changed_mind' && output.reason !== reason;
    const isContradicted = readsOtherwise || givesOtherReason || reading.withdraws;
    return {
      intent: output.intent,
      reason: output.reason,
      confidence: Math.min(output.confidence, isContradicted ? confidenceWhenContradicted : 1),
      classifier: 'model',
      modelCall,
      publication: pinned.number,
    };
  }
}
