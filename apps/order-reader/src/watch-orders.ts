import type { EnvironmentOf, JobData } from '@makegood/contracts';
import {
  Committer,
  Database,
  event,
  job,
  Messaging,
  type MessageOf,
  type Outgoing,
} from '@makegood/messaging';
import { mergeFacts } from '@makegood/order-facts';
import { customerKeyOf, ENVIRONMENT, Shops } from '@makegood/service';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { OrderSource } from './order-source.js';
import { findRequest } from './requests.js';
import { timeOfLook } from './watch-schedule.js';

/** After a decision in shadow mode, reads the order now and then to see what the staff refunded. */
@Injectable()
export class WatchOrders implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly shops: Shops,
    private readonly source: OrderSource,
    @Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'order-reader'>,
  ) {}

  onModuleInit(): void {
    this.messaging.on('refund.shadowed', (shadowed) => this.begin(shadowed));
    this.messaging.on('watch-order', (watch) => this.look(watch));
  }

  private async begin(shadowed: MessageOf<'refund.shadowed'>): Promise<void> {
    const { shopId, subject: caseId, data, time } = shadowed;
    const matched = await findRequest(this.database, { shopId, caseId, revision: data.revision });
    if (!matched) return;
    const watch = { orderId: matched.request.orderRef, since: time, look: 0 };
    await this.committer.send(shadowed, ...this.timerFor(shopId, watch));
  }

  private async look(watch: MessageOf<'watch-order'>): Promise<void> {
    const { shopId, data } = watch;
    const asOf = new Date().toISOString();
    const order = await this.source.order(watch, data.orderId);
    if (!order) return;

    const known = await this.source.payments(watch, order, true);
    const { currency, refunds, disputes } = mergeFacts(order, known).order;
    await this.committer.send(
      watch,
      event('customer.outside_activity_seen', {
        orderId: order.id,
        customerKey: customerKeyOf(this.environment.MAKEGOOD_CUSTOMER_HASH_KEY, shopId, order),
        asOf,
        currency,
        refunds: refunds.filter(({ refundId }) => refundId === undefined),
        disputes,
      }),
      ...this.timerFor(shopId, { ...data, look: data.look + 1 }),
    );
  }

  /** An order has one watch, which a later request starts again. */
  private timerFor(shopId: string, watch: JobData<'watch-order'>): Outgoing[] {
    const at = timeOfLook(watch.look, watch.since, this.shops.get(shopId).goLive.silenceDays);
    const subject = `order/${watch.orderId}`;
    return at ? [job('watch-order', watch, { at, subject, key: `watch/${subject}` })] : [];
  }
}
