import type { EnvironmentOf } from '@makegood/contracts';
import type { Case } from '@makegood/conversation';
import type { CallLog } from '@makegood/outbound';
import { askService, ENVIRONMENT, Shops } from '@makegood/service';
import { Inject, Injectable } from '@nestjs/common';
import { findContradictions } from '../knowledge/contradictions.js';
import { Knowledge } from '../knowledge/knowledge.js';
import { OrderLines } from '../order-lines.js';
import type { Pinned } from '../publications.js';
import type { Sources, Subject } from './tools.js';

const maxPaymentsChecked = 20;
const passagesPerSearch = 4;

/** Binds the investigator's tools to one case. */
@Injectable()
export class CaseSources {
  constructor(
    private readonly shops: Shops,
    private readonly orderLines: OrderLines,
    private readonly knowledge: Knowledge,
    @Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'intake'>,
  ) {}

  of(state: Case, subject: Subject, pinned: Pinned, calls: CallLog): Sources {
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
      searchKnowledge: (query) => this.search(shopId, pinned, query, calls),
      checkPayments: async () => {
        const query = { shopId, orderId, paymentIds };
        const { calls: made = [], ...check } = await askService('paymentCheck', query, executor);
        made.forEach(calls);
        return check;
      },
    };
  }

  private async search(
    shopId: string,
    pinned: Pinned,
    query: string,
    calls: CallLog,
  ): ReturnType<Sources['searchKnowledge']> {
    const options = { audience: 'staff', limit: passagesPerSearch, calls } as const;
    const passages = await this.knowledge.search(shopId, pinned.knowledge, query, options);
    if (passages.length === 0) return { passages, contradictions: [] };

    // Loaded on first use, since only a shop with documents needs it here.
    const { parsePolicy } = await import('@makegood/policy');
    const { window } = parsePolicy('policy', Buffer.from(pinned.policy));
    const contradictions = findContradictions(passages, window).map(
      ({ explanation }) => explanation,
    );
    return { passages, contradictions };
  }
}
