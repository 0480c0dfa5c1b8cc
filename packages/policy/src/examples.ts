// Runs a policy's own examples through the real decision.
import { factsSchema, type Decision, type HistoryEntry } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { daysToMs } from './days.js';
import { decide } from './decide.js';
import type { Example } from './example-schema.js';
import type { Policy } from './policy.js';

/** Fixed, so that an example gives the same result on any day. */
const requestedAt = '2026-06-15T12:00:00.000Z';

function ago(days: number): string {
  return new Date(Date.parse(requestedAt) - daysToMs(days)).toISOString();
}

function decideOn(policy: Policy, given: Example['given']): Decision {
  const { currency, category, priceMinor, shippingMinor, daysSinceDelivery, identity } = given;
  const order = {
    id: 'example',
    currency,
    status: daysSinceDelivery === null ? 'paid' : 'delivered',
    placedAt: ago(given.daysSinceOrder ?? daysSinceDelivery ?? 1),
    deliveredAt: daysSinceDelivery === null ? null : ago(daysSinceDelivery),
    lines: [{ id: 'item', category, quantity: 1, unitPriceMinor: priceMinor }],
    shipping: { amountMinor: shippingMinor },
    payments: [
      { id: 'payment', method: given.paymentMethod, capturedMinor: priceMinor + shippingMinor },
    ],
  };
  const facts = factsSchema.parse({
    order,
    identity,
    providerChecked: true,
    stepMinor: 1,
    disagreements: [],
  });

  const earlier = { orderId: 'earlier', currency };
  const history: HistoryEntry[] = [
    ...given.otherRefunds.map(({ daysAgo, ...refund }) => ({
      kind: 'request' as const,
      ...earlier,
      ...refund,
      at: ago(daysAgo),
    })),
    ...given.disputes.map(({ daysAgo }) => ({
      kind: 'dispute' as const,
      ...earlier,
      amountMinor: 0,
      at: ago(daysAgo),
    })),
  ];
  const { reason, confidence, channel, failedVerifications } = given;
  const claims = { reason, confidence, channel, failedVerifications, items: 'all' } as const;
  return decide(policy, facts, claims, history, requestedAt);
}

export interface ExampleResult {
  decision: Decision;
  /** A sentence for each expectation that was not met. */
  differences: string[];
}

export function runExample(policy: Policy, { given, expect }: Example): ExampleResult {
  const decision = decideOn(policy, given);
  const { verdict, quote, needs, rules } = decision;
  const money = (minor?: number): string | undefined =>
    minor === undefined ? undefined : describeMoney(minor, given.currency);
  const gates = (kinds?: string[]): string | undefined =>
    kinds && (kinds.toSorted().join(' and ') || 'nothing');

  const comparisons = [
    ['the verdict', expect.verdict, verdict],
    ['the amount', money(expect.amountMinor), money(quote?.amountMinor ?? 0)],
    ['the number of reviewers', expect.reviewers, needs.reviewers],
    [
      'what it waits for',
      gates(expect.waitsFor),
      gates((['confirmation', 'return'] as const).filter((kind) => needs[kind])),
    ],
  ];
  const differences = comparisons
    .filter(([, expected, actual]) => expected !== undefined && expected !== actual)
    .map(([subject, expected, actual]) => `${subject} is ${actual}, not ${expected}`);
  if (expect.rule !== undefined && !rules.some(({ id }) => id === expect.rule)) {
    differences.push(`the rule ${expect.rule} did not fire`);
  }
  return { decision, differences };
}
