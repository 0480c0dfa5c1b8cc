import type { OrderLine } from '@makegood/contracts';
import type { PricedOrder } from '@makegood/money';
import type { TauOrder } from './tau-folder.js';

/** tau-bench's orders have no dates, and no amount depends on one. */
export interface UndatedOrder extends PricedOrder {
  lines: OrderLine[];
}

function cents(dollars: number): number {
  return Math.round(dollars * 100);
}

/** tau-bench repeats an item for each unit, where Makegood has one line with a quantity. */
function linesOf(items: TauOrder['items']): OrderLine[] {
  const lines = new Map<string, OrderLine>();
  for (const { item_id, name, options, price } of items) {
    const id = `${item_id}@${cents(price)}`;
    const variant = Object.values(options).join(', ');
    lines.set(id, {
      id,
      name: variant === '' ? name : `${name} (${variant})`,
      quantity: (lines.get(id)?.quantity ?? 0) + 1,
      unitPriceMinor: cents(price),
      discountMinor: 0,
      taxMinor: 0,
    });
  }
  return [...lines.values()];
}

export function convertOrder({ items, payment_history }: TauOrder): UndatedOrder {
  const amountsOf = (type: 'payment' | 'refund'): number[] =>
    payment_history
      .filter(({ transaction_type }) => transaction_type === type)
      .map(({ amount }) => cents(amount));
  const capturedMinor = amountsOf('payment').reduce((sum, amount) => sum + amount, 0);
  return {
    currency: 'USD',
    taxIncluded: false,
    discountMinor: 0,
    lines: linesOf(items),
    payments: [{ id: 'payment', method: 'card', capturedMinor }],
    refunds: amountsOf('refund').map((amountMinor) => ({
      paymentId: 'payment',
      amountMinor,
      status: 'succeeded',
    })),
    disputes: [],
  };
}
