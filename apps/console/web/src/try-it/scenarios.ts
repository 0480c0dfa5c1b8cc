import type { ChatGrant, ChatRequest, OrderInput } from '@makegood/contracts';
import { request } from '../api/request.js';

export interface Scenario {
  title: string;
  item: string;
  priceMinor: number;
  deliveredDaysAgo: number;
  opening: (orderId: string) => string;
}

export const scenarioCurrency = 'USD';

export const scenarios: Scenario[] = [
  {
    title: 'A small refund',
    item: 'Stoneware mug',
    priceMinor: 2400,
    deliveredDaysAgo: 3,
    opening: (id) => `My mug from order ${id} arrived broken, please refund it.`,
  },
  {
    title: 'A large refund',
    item: 'Espresso machine',
    priceMinor: 64_900,
    deliveredDaysAgo: 3,
    opening: (id) => `The espresso machine in order ${id} arrived damaged. I want a refund.`,
  },
  {
    title: 'A very large refund',
    item: 'Oak dining table',
    priceMinor: 145_000,
    deliveredDaysAgo: 5,
    opening: (id) => `The table from order ${id} arrived cracked. Please refund it.`,
  },
  {
    title: 'A late request',
    item: 'Desk lamp',
    priceMinor: 3900,
    deliveredDaysAgo: 75,
    opening: (id) => `The lamp from order ${id} arrived broken. Please refund it.`,
  },
];

export interface Trial {
  scenario: Scenario;
  orderId: string;
  chat: ChatGrant;
}

const dayMs = 24 * 60 * 60 * 1000;

/** Each trial has a new customer, so that earlier ones do not count in their history. */
export async function beginTrial(scenario: Scenario): Promise<Trial> {
  const { item, priceMinor, deliveredDaysAgo } = scenario;
  const number = Math.floor(1e8 + Math.random() * 9e8);
  const customer = { id: `c${number}`, email: `customer${number}@example.com` };
  const deliveredMs = Date.now() - deliveredDaysAgo * dayMs;
  const order: OrderInput = {
    id: `ORD${number}`,
    customer,
    currency: scenarioCurrency,
    status: 'delivered',
    placedAt: new Date(deliveredMs - 3 * dayMs).toISOString(),
    deliveredAt: new Date(deliveredMs).toISOString(),
    lines: [{ id: 'l1', name: item, category: 'home', quantity: 1, unitPriceMinor: priceMinor }],
    payments: [{ id: `pi_${number}`, capturedMinor: priceMinor }],
  };
  await request('POST', '/v1/sandbox/orders', order);
  const opening: ChatRequest = { customer: { ...customer, authenticated: true } };
  return { scenario, orderId: order.id, chat: await request('POST', '/v1/chats', opening) };
}
