import {
  initialControls,
  scenarioShopOf,
  shopSchema,
  type Controls,
  type Order,
  type PublicationContent,
  type ScenarioShop,
} from '@makegood/contracts';
import type { HandoverCause, Model, Money, Settings } from '@makegood/conversation';
import { parsePolicy, type Policy } from '@makegood/policy';
import { translationsOf, type TemplateName, type Translations } from '@makegood/publication';
import { builtInClassifier, type Classifier } from '@makegood/understanding';
import { orderAt } from '../format/mocked-orders.js';
import type { Scenario } from '../format/scenario-file.js';
import { Switchboard } from './switchboard.js';

/** What a suite is run against. */
export interface Candidate {
  policy: Policy;
  translations: Translations;
  prompts: PublicationContent['prompts'];
  shop: ScenarioShop;
  classifier: Classifier;
  model: Model | undefined;
}

const sandboxShop = shopSchema
  .pick({ name: true, locale: true, orderIds: true, conversation: true, waiting: true })
  .parse({ name: 'Demo Shop', orderIds: { prefix: 'ORD', pattern: '\\d{3,12}' } });

/** By default, in a shop like the sandbox's and with the built-in classifier. */
export function candidateOf(
  content: PublicationContent,
  { shop, classifier, model }: Partial<Pick<Candidate, 'shop' | 'classifier' | 'model'>> = {},
): Candidate {
  return {
    policy: parsePolicy('policy', Buffer.from(content.policy)),
    translations: translationsOf(content),
    prompts: content.prompts,
    shop: shop ?? scenarioShopOf(sandboxShop),
    classifier: classifier ?? builtInClassifier(),
    model,
  };
}

/** Something that a customer or an outside system would have seen. */
export type Happening =
  | { kind: 'step'; text: string }
  | { kind: 'reply'; template: TemplateName; text: string }
  | { kind: 'order'; orderId: string }
  | ({ kind: 'refund'; orderId: string } & Money)
  | { kind: 'ticket'; cause: HandoverCause }
  | { kind: 'verification' }
  | { kind: 'model_unavailable' };

/** A step that the case is not ready for, such as an approval when no review is waiting. */
export class ImpossibleStep extends Error {}

/** What the services of one run share. */
export class Stage {
  readonly board: Switchboard;
  readonly happenings: Happening[] = [];
  readonly shop: ScenarioShop;
  readonly settings: Settings;
  readonly controls: Controls;
  readonly orders: Order[];

  constructor(
    readonly scenario: Scenario,
    readonly candidate: Candidate,
    now: Date,
  ) {
    this.board = new Switchboard(now.getTime());
    this.shop = { ...candidate.shop, ...scenario.shop };
    this.controls = { ...initialControls, ...scenario.controls };
    this.orders = scenario.orders.map((order) => orderAt(this.board.now, order, scenario.customer));

    const { askForReason, maxReplies, waiting } = this.shop;
    // The conversation asks only whether there is such an address. Nothing is posted to it.
    const verifyUrl = scenario.endpoints.verify === 'absent' ? undefined : 'mocked';
    this.settings = {
      conversation: { ...sandboxShop.conversation, askForReason, maxReplies },
      waiting,
      helpdesk: { kind: 'generic', webhookSecret: { variable: '' }, timeoutMs: 1, verifyUrl },
    };
  }

  order(orderId: string | null | undefined): Order | undefined {
    return this.orders.find(({ id }) => id === orderId);
  }
}
