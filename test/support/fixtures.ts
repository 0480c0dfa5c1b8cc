import { randomInt, randomUUID } from 'node:crypto';
import type { OrderInput, Ticket } from '@makegood/contracts';

export type TestOrder = OrderInput & { customer: { id: string; email: string } };

export function daysAgo(days: number): string {
  return new Date(Date.now() - days * 24 * 60 * 60 * 1000).toISOString();
}

/** One mug, delivered three days ago to a customer with no history, unless told otherwise. */
export function anOrder({
  priceMinor = 2500,
  ...changes
}: Partial<TestOrder> & { priceMinor?: number } = {}): TestOrder {
  const number = randomInt(10 ** 11, 10 ** 12);
  return {
    id: `ORD${number}`,
    customer: { id: `c${number}`, email: `customer-${number}@example.com` },
    currency: 'USD',
    status: 'delivered',
    placedAt: daysAgo(6),
    deliveredAt: daysAgo(3),
    lines: [
      {
        id: 'l1',
        name: 'Stoneware mug',
        category: 'home',
        quantity: 1,
        unitPriceMinor: priceMinor,
      },
    ],
    payments: [{ id: `pi_${number}`, method: 'card', capturedMinor: priceMinor }],
    ...changes,
  };
}

/** An email from the order's owner about a broken mug, unless told otherwise. */
export function aTicket(order: TestOrder, changes: Partial<Ticket> = {}): Ticket {
  return {
    ticketId: `ticket-${randomUUID()}`,
    messageId: `message-${randomUUID()}`,
    channel: 'email',
    customer: { email: order.customer.email },
    text: `My mug from order ${order.id} arrived broken, please refund it`,
    ...changes,
  };
}
