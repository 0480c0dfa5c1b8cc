import {
  orderSchema,
  type EnvironmentOf,
  type Order,
  type QueryResponse,
} from '@makegood/contracts';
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

  async order(shopId: string, orderId: string): Promise<Order | undefined> {
    const { url, apiKey, timeoutMs } = this.shops.get(shopId).orders;
    try {
      const order = await call({
        name: "The shop's order API",
        effect: 'read',
        url: joinUrl(url, `/orders/${encodeURIComponent(orderId)}`),
        headers: { authorization: `Bearer ${this.shops.secret(apiKey)}` },
        answer: orderSchema,
        timeoutMs,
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
  async payments(shopId: string, order: Order, mustAskProvider: boolean): Promise<Known> {
    const askProvider = mustAskProvider || hasAPast(order);
    const known = await this.askExecutor(shopId, order, askProvider);
    return !askProvider && hasAPast(known) ? this.askExecutor(shopId, order, true) : known;
  }

  private askExecutor(shopId: string, order: Order, askProvider: boolean): Promise<Known> {
    const paymentIds = order.payments.map(({ id }) => id);
    return askService(
      'paymentFacts',
      { shopId, orderId: order.id, currency: order.currency, paymentIds, askProvider },
      {
        url: this.environment.MAKEGOOD_REFUND_EXECUTOR_URL,
        token: this.environment.MAKEGOOD_QUERY_TOKEN,
        timeoutMs: 3 * this.shops.get(shopId).payments.timeoutMs + 5000,
      },
    );
  }
}
