import type { EnvironmentOf } from '@makegood/contracts';
import { askService, ENVIRONMENT, Shops } from '@makegood/service';
import { Inject, Injectable } from '@nestjs/common';
import type { Case } from '../conversation/case.js';
import { OrderLines } from '../order-lines.js';
import type { Pinned } from '../publications.js';
import type { Sources, Subject } from './tools.js';

const maxPaymentsChecked = 20;

/** Binds the investigator's tools to one case. */
@Injectable()
export class CaseSources {
  constructor(
    private readonly shops: Shops,
    private readonly orderLines: OrderLines,
    @Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'intake'>,
  ) {}

  of(state: Case, subject: Subject, pinned: Pinned): Sources {
    const { shopId } = state;
    const { id: orderId, payments } = subject.facts.order;
    const paymentIds = payments.slice(-maxPaymentsChecked).map(({ id }) => id);
    const executor = {
      url: this.environment.MAKEGOOD_REFUND_EXECUTOR_URL,
      token: this.environment.MAKEGOOD_QUERY_TOKEN,
      timeoutMs: 2 * this.shops.get(shopId).payments.timeoutMs + 5000,
    };
    return {
      subject,
      policyText: pinned.number === subject.publication ? pinned.policy : null,
      lineNames: async () => {
        const { lines } = await this.orderLines.of(state, subject.revision);
        return new Map(lines.map(({ id, name }) => [id, name]));
      },
      searchKnowledge: () => Promise.resolve({ passages: [], contradictions: [] }),
      checkPayments: () => askService('paymentCheck', { shopId, orderId, paymentIds }, executor),
    };
  }
}
