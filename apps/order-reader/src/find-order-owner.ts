import type { EnvironmentOf } from '@makegood/contracts';
import { Committer, event, job, Messaging, type MessageOf } from '@makegood/messaging';
import { customerKeyOf, ENVIRONMENT } from '@makegood/service';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { OrderSource } from './order-source.js';

/** Puts a customer to the refunds and disputes made outside Makegood, for their history. */
@Injectable()
export class FindOrderOwner implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly source: OrderSource,
    @Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'order-reader'>,
  ) {}

  onModuleInit(): void {
    // As a job, so that a slow shop holds up no events.
    this.messaging.on('payment.changed_outside', (change) =>
      this.committer.send(change, job('find-order-owner', change.data)),
    );
    this.messaging.on('find-order-owner', (lookUp) => this.find(lookUp));
  }

  private async find(lookUp: MessageOf<'find-order-owner'>): Promise<void> {
    const { shopId, data } = lookUp;
    const order = await this.source.order(lookUp, data.orderId);
    if (!order) return;
    const customerKey = customerKeyOf(this.environment.MAKEGOOD_CUSTOMER_HASH_KEY, shopId, order);
    await this.committer.send(
      lookUp,
      event('customer.outside_activity_seen', { ...data, customerKey }),
    );
  }
}
