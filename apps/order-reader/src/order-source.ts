import {
  orderSchema,
  type EnvironmentOf,
  type Order,
  type QueryResponse,
} from '@makegood/contracts';
import { callLogOf, type Message } from '@makegood/messaging';
import { call, joinUrl, OutboundError } from '@makegood/outbound';
import { askService, ENVIRONMENT, Shops } from '@makegood/service';
import { Inject, Injectable } from '@nestjs/common';

type Known = QueryResponse<'paymentFacts'>;

function hasAPast({ refunds, disputes }: Order | Known): boolean {
  return refunds.length > 0 || disputes.length > 0;
}

/** The two places where an order's facts come from: the shop, and the executor. */
@Injectable()
export class OrderSource {
  constructor(
    private readonly shops: Shops,
    @Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'order-reader'>,
  ) {}

  async order(job: Message, orderId: string): Promise<Order | undefined> {
    const { url, apiKey, timeoutMs } = this.shops.get(job.shopId).orders;
    try {
      const order = await call({
        name: "The shop's order API",
        effect: 'read',
        url: joinUrl(url, `/orders/${encodeURIComponent(orderId)}`),
        headers: { authorization: `Bearer ${this.shops.secret(apiKey)}` },
        answer: orderSchema,
        timeoutMs,
        record: { as: 'read_order', in: callLogOf(job) },
      });
      // A shop that searches loosely may answer with a neighbour.
      return order.id === orderId ? order : undefined;
    } catch (error) {
      if (error instanceof OutboundError && error.status === 404) return undefined;
      throw error;
    }
  }

  /**
   * An order without refunds or disputes can do without a call to the provider here, since the
   * executor reads the provider before it pays.
   */
  async payments(job: Message, order: Order, mustAskProvider: boolean): Promise<Known> {
    const askProvider = mustAskProvider || hasAPast(order);
    const known = await this.askExecutor(job, order, askProvider);
    return !askProvider && hasAPast(known) ? this.askExecutor(job, order, true) : known;
  }

  private async askExecutor(job: Message, order: Order, askProvider: boolean): Promise<Known> {
    const { shopId } = job;
    const paymentIds = order.payments.map(({ id }) => id);
    const { calls = [], ...known } = await askService(
      'paymentFacts',
      { shopId, orderId: order.id, currency: order.currency, paymentIds, askProvider },
      {
        url: this.environment.MAKEGOOD_REFUND_EXECUTOR_URL,
        token: this.environment.MAKEGOOD_QUERY_TOKEN,
        timeoutMs: 3 * this.shops.get(shopId).payments.timeoutMs + 5000,
      },
    );
    calls.forEach(callLogOf(job));
    return known;
  }
}
