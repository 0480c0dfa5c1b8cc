import { ConfigError, type Shop } from '@makegood/contracts';
import {
  classify,
  Model,
  type Case,
  type Claimed,
  type PlainReading,
} from '@makegood/conversation';
import { Database } from '@makegood/messaging';
import { Shops } from '@makegood/service';
import { builtInClassifier, loadClassifier, type Classifier } from '@makegood/understanding';
import { Injectable } from '@nestjs/common';
import { recordModelCall } from '../message-table.js';
import { Publications, type Pinned } from '../publications.js';

function loadOwnClassifier(shops: Shops, { id, conversation }: Shop): Classifier {
  if (!conversation.classifier) return builtInClassifier();
  try {
    return loadClassifier(shops.resolvePath(conversation.classifier));
  } catch (error) {
    throw new ConfigError(`the classifier of ${id}: ${(error as Error).message}`);
  }
}

/** Each shop's classifier and model. */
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
    const pinned = await this.publications.inForce(state.shopId);
    const { claimed, completion } = await classify(state, reading, {
      classifier: this.builtIn.get(state.shopId) ?? builtInClassifier(),
      model: this.modelOf(state.shopId, pinned),
      instructions: pinned.prompts.classify,
      publication: pinned.number,
    });
    if (completion) await recordModelCall(this.database, state, messageRef, completion);
    return claimed;
  }
}
