import { randomInt, randomUUID } from 'node:crypto';
import type { CaseState, OrderInput, Ticket } from '@makegood/contracts';

export interface Sample {
  title: string;
  item: string;
  priceMinor: number;
  deliveredDaysAgo?: number;
  text(orderId: string): string;
  /** Set when the writer is not the order's owner. */
  sender?: string;
  fault?: string;
  chargedTwice?: boolean;
  /** The sandbox's reviewer reads the recommendation, and approves. */
  reviewed?: boolean;
  /** Where the sandbox's policy takes it. Any other end is reported. */
  expected: CaseState;
}

export const samples: Sample[] = [
  {
    title: 'A small refund is paid at once',
    item: 'Stoneware mug',
    priceMinor: 2400,
    text: (id) => `My mug from order ${id} arrived broken, please refund it`,
    expected: 'refunded',
  },
  {
    title: 'A large one waits for a reviewer',
    item: 'Espresso machine',
    priceMinor: 64_900,
    text: (id) => `The espresso machine from order ${id} arrived damaged. I would like a refund.`,
    expected: 'awaiting_review',
  },
  {
    title: 'A late one is refused',
    item: 'Desk lamp',
    priceMinor: 3900,
    deliveredDaysAgo: 75,
    text: (id) => `The lamp from order ${id} arrived broken. Please refund it.`,
    expected: 'denied',
  },
  {
    title: 'Without an order number, the customer is asked',
    item: 'Teapot',
    priceMinor: 3200,
    text: () => 'My teapot arrived cracked and I want a refund.',
    expected: 'needs_information',
  },
  {
    title: 'A change of mind waits for the parcel',
    item: 'Wool blanket',
    priceMinor: 7900,
    text: (id) => `I changed my mind about the blanket in order ${id}. Please refund it.`,
    expected: 'awaiting_return',
  },
  {
    title: "A stranger learns nothing about someone else's order",
    item: 'Glass vase',
    priceMinor: 4500,
    sender: 'stranger@example.net',
    text: (id) => `Order ${id} arrived broken, please refund it.`,
    expected: 'needs_information',
  },
  {
    title: 'The provider pays and drops the connection; it is asked, not paid twice',
    item: 'Salad bowl',
    priceMinor: 2800,
    fault: 'pay_then_reset',
    text: (id) => `The bowl from order ${id} arrived broken, please refund it.`,
    expected: 'refunded',
  },
  {
    title: 'A subscriber was charged twice; it is investigated, and a reviewer approves',
    item: 'Coffee subscription, one month',
    priceMinor: 1900,
    chargedTwice: true,
    reviewed: true,
    text: (id) =>
      `I was charged twice for this month's subscription, order ${id}. Please refund the extra charge.`,
    expected: 'refunded',
  },
];

function daysAgo(days: number): string {
  return new Date(Date.now() - days * 24 * 60 * 60 * 1000).toISOString();
}

type SampleLine = Pick<OrderInput['lines'][number], 'name' | 'quantity' | 'unitPriceMinor'>;

/** A new order and customer each time, so that no earlier run counts in their history. */
export function sampleOrder(
  lines: SampleLine[],
  deliveredDaysAgo = 3,
): OrderInput & { customer: { email: string } } {
  const number = randomInt(10 ** 8, 10 ** 9);
  const capturedMinor = lines.reduce((sum, line) => sum + line.quantity * line.unitPriceMinor, 0);
  return {
    id: `ORD${number}`,
    customer: { id: `c${number}`, email: `customer${number}@example.com` },
    currency: 'USD',
    status: 'delivered',
    placedAt: daysAgo(deliveredDaysAgo + 3),
    deliveredAt: daysAgo(deliveredDaysAgo),
    lines: lines.map((line, index) => ({ id: `l${index + 1}`, category: 'home', ...line })),
    payments: [{ id: `pi_${number}`, method: 'card', capturedMinor }],
  };
}

export function stage(sample: Sample): { order: OrderInput; ticket: Ticket } {
  const line = { name: sample.item, quantity: 1, unitPriceMinor: sample.priceMinor };
  const order = sampleOrder([line], sample.deliveredDaysAgo);
  if (sample.chargedTwice) {
    order.payments.push(
      ...order.payments.map((payment) => ({ ...payment, id: `${payment.id}_again` })),
    );
  }
  const ticket: Ticket = {
    ticketId: `sample-${randomUUID()}`,
    messageId: '1',
    channel: 'email',
    customer: { email: sample.sender ?? order.customer.email },
    text: sample.text(order.id),
  };
  return { order, ticket };
}
