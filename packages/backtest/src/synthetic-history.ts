// A made-up shop's year of tickets, in which staff follow habits that its policy does not know.
import {
  orderFactsSchema,
  type Channel,
  type OrderFacts,
  type PastRefund,
  type Reason,
} from '@makegood/contracts';
import { daysToMs } from '@makegood/policy';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import type { ImportedOrder, ImportedTicket } from './imported-order.js';

/** What the staff see of a request. */
export interface SyntheticRequest {
  reason: Reason;
  channel: Channel;
  category: string;
  paymentMethod: string;
  amountMinor: number;
  daysSinceDelivery: number;
  refundsIn30Days: number;
}

/** Whether the staff tend to turn a request down. */
export type Habit = (request: SyntheticRequest) => boolean;

export const habits = {
  'frequent-refunds': ({ refundsIn30Days }) => refundsIn30Days >= 3,
  'lost-electronics': ({ reason, category }) =>
    reason === 'not_received' && category === 'electronics',
} satisfies Record<string, Habit>;

export const syntheticPolicy = `# The first policy of a synthetic shop. Its staff have a habit that it lacks.
window:
  days: 30

limits:
  USD: { automaticUpTo: 100.00, twoReviewersAbove: 1000.00 }

waitFor:
  confirmation: [chat, phone]
  return: [changed_mind]
`;

export interface SyntheticCustomer {
  email: string;
  orders: ImportedOrder[];
}

const firstDayMs = Date.parse('2025-01-01T00:00:00Z');
const typicalPricesMinor = {
  home: 2800,
  fashion: 3800,
  beauty: 1800,
  toys: 2200,
  electronics: 6000,
};
const categories = { home: 3, fashion: 3, beauty: 1, toys: 1, electronics: 2 };
const channels = { email: 6, chat: 3, phone: 1 };
const paymentMethods = { card: 7, wallet: 2, invoice: 1 };
const reasons = {
  damaged: 5,
  defective: 3,
  wrong_item: 2,
  not_as_described: 2,
  not_received: 3,
  changed_mind: 5,
};

class Dice {
  private readonly generator;

  constructor(seed: number) {
    this.generator = mersenne(seed);
  }

  between(low: number, high: number): number {
    return low + uniformFloat64(this.generator) * (high - low);
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<Key extends string>(weights: Record<Key, number>): Key {
    const entries = Object.entries(weights) as [Key, number][];
    let lot = this.between(
      0,
      entries.reduce((total, [, weight]) => total + weight, 0),
    );
    for (const [key, weight] of entries) {
      lot -= weight;
      if (lot < 0) return key;
    }
    throw new Error('There is nothing to pick');
  }
}

function iso(ms: number): string {
  return new Date(Math.floor(ms / 1000) * 1000).toISOString();
}

function anOrder(dice: Dice, id: string, requestedMs: number): OrderFacts {
  const lines = (dice.chance(0.3) ? ['l1', 'l2'] : ['l1']).map((lineId) => {
    const category = dice.pick(categories);
    const spread = Math.exp(dice.between(-0.9, 0.9) + dice.between(-0.6, 0.9));
    const unitPriceMinor = Math.round(typicalPricesMinor[category] * spread);
    return { id: lineId, category, quantity: 1, unitPriceMinor };
  });
  const shippingMinor = dice.chance(0.5) ? 495 : 0;
  const capturedMinor = lines.reduce((sum, line) => sum + line.unitPriceMinor, shippingMinor);
  const deliveredMs = requestedMs - daysToMs(dice.between(0.1, dice.chance(0.15) ? 60 : 25));
  return orderFactsSchema.parse({
    id,
    currency: 'USD',
    status: 'delivered',
    placedAt: iso(deliveredMs - daysToMs(dice.between(2, 7))),
    deliveredAt: iso(deliveredMs),
    lines,
    shipping: { amountMinor: shippingMinor },
    payments: [{ id: 'payment', method: dice.pick(paymentMethods), capturedMinor }],
  });
}

function chanceOfDenial(request: SyntheticRequest, staffHabits: Habit[]): number {
  if (request.daysSinceDelivery >= 30) return request.reason === 'defective' ? 0.6 : 0.97;
  if (staffHabits.some((habit) => habit(request))) return 0.85;
  return request.amountMinor > 15_000 ? 0.06 : 0.0015;
}

/** The first line is asked for, and shipping comes back with the whole order. */
function aRequest(
  dice: Dice,
  { order, requestedMs }: { order: OrderFacts; requestedMs: number },
  earlier: PastRefund[],
): SyntheticRequest {
  const [line, secondLine] = order.lines;
  const shippingMinor = secondLine ? 0 : (order.shipping?.amountMinor ?? 0);
  const ages = earlier.map(({ at }) => requestedMs - Date.parse(at));
  return {
    reason: dice.pick(reasons),
    channel: dice.pick(channels),
    category: line?.category ?? '',
    paymentMethod: order.payments[0]?.method ?? '',
    amountMinor: (line?.unitPriceMinor ?? 0) + shippingMinor,
    daysSinceDelivery: (requestedMs - Date.parse(order.deliveredAt ?? '')) / daysToMs(1),
    refundsIn30Days: ages.filter((ageMs) => ageMs > 0 && ageMs < daysToMs(30)).length,
  };
}

function aCase(
  dice: Dice,
  { serial, requestedMs }: { serial: number; requestedMs: number },
  earlier: PastRefund[],
  staffHabits: Habit[],
): ImportedOrder {
  const [orderId, ticketId] = [`SYN${serial}`, `synthetic-${serial}`];
  const order = anOrder(dice, orderId, requestedMs);
  const request = aRequest(dice, { order, requestedMs }, earlier);
  const { reason, channel, amountMinor } = request;
  const decidedAt = iso(requestedMs + daysToMs(dice.between(0.02, 1.5)));
  const isDenied = dice.chance(chanceOfDenial(request, staffHabits));
  const lines = [{ lineId: 'l1', quantity: 1 }];

  const ticket: ImportedTicket = {
    ticketId,
    orderId,
    requestedAt: iso(requestedMs),
    channel,
    identity: 'email_match',
    reason,
    confidence: 1,
    items: lines,
    outcome: isDenied
      ? { ticketId, verdict: 'denied', decidedAt }
      : { ticketId, verdict: 'approved', amountMinor, decidedAt },
  };
  const refund: PastRefund = {
    id: `refund-${serial}`,
    orderId,
    kind: 'refund',
    failed: false,
    amountMinor,
    currency: order.currency,
    at: decidedAt,
    lines,
  };
  return { order, tickets: [ticket], refunds: isDenied ? [] : [refund] };
}

/** Most customers write once or twice a year. A few write again and again within weeks. */
function requestTimes(dice: Dice): number[] {
  const isFrequent = dice.chance(0.05);
  const count = Math.floor(isFrequent ? dice.between(4, 10) : dice.between(1, 2.6));
  const spanDays = isFrequent ? dice.between(15, 90) : 365;
  const startDay = dice.between(0, 365 - spanDays);
  const days = Array.from({ length: count }, () => startDay + dice.between(0, spanDays));
  return days.map((day) => Date.parse(iso(firstDayMs + daysToMs(day)))).sort((a, b) => a - b);
}

export function* syntheticHistory(options: {
  tickets: number;
  seed: number;
  staffHabits: Habit[];
}): Generator<SyntheticCustomer> {
  const dice = new Dice(options.seed);
  let made = 0;
  for (let customer = 1; made < options.tickets; customer += 1) {
    const orders: ImportedOrder[] = [];
    for (const requestedMs of requestTimes(dice).slice(0, options.tickets - made)) {
      made += 1;
      const earlier = orders.flatMap(({ refunds }) => refunds);
      orders.push(aCase(dice, { serial: made, requestedMs }, earlier, options.staffHabits));
    }
    yield { email: `synthetic-${customer}@example.com`, orders };
  }
}
