import type { EarlierRefund, OrderFacts } from '@makegood/contracts';

/** The part of an order that amounts depend on. Any `OrderFacts` is one. */
export interface PricedOrder extends Omit<
  OrderFacts,
  'id' | 'status' | 'placedAt' | 'deliveredAt' | 'refunds'
> {
  refunds: Omit<EarlierRefund, 'id' | 'createdAt' | 'legId'>[];
}
