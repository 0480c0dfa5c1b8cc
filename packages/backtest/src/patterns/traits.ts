// What a pattern can be made of. Each trait is written twice: as code, and as a policy's CEL.
import type { Variables } from '@makegood/policy';

/** A number, of which a condition asks whether it reaches a threshold. */
export interface Measure {
  name: string;
  cel: string;
  words: string;
  /** A threshold then holds for one currency. */
  isMoney?: boolean;
  /** Undefined when it is not known. */
  of(variables: Variables): number | bigint | undefined;
}

/** A set of values, of which a condition asks whether it has one. */
export interface Label {
  name: string;
  cel(literal: string): string;
  words(value: string): string;
  /** Undefined when it is not known. */
  of(variables: Variables): string[] | undefined;
}

function refundsIn(days: number): Measure {
  return {
    name: `refunds_in_${days}_days`,
    cel: `history.filter(e, e.kind != "dispute" && e.daysAgo < ${days}).size()`,
    words: `the number of the customer's other refunds in ${days} days`,
    of: ({ history }) =>
      history.filter((e) => e.kind !== 'dispute' && Number(e.daysAgo) < days).length,
  };
}

export const measures: Measure[] = [
  ...[30, 7, 90, 365].map(refundsIn),
  {
    name: 'chargebacks',
    cel: 'history.filter(e, e.kind == "dispute").size()',
    words: "the number of the customer's chargebacks in a year",
    of: ({ history }) => history.filter(({ kind }) => kind === 'dispute').length,
  },
  {
    name: 'repeated_reason',
    cel: 'history.filter(e, e.kind != "dispute" && e.reason == reason).size()',
    words: "the number of the customer's refunds for the same reason in a year",
    of: ({ history, reason }) =>
      history.filter((e) => e.kind !== 'dispute' && e.reason === reason).length,
  },
  { name: 'amount', cel: 'amount', words: 'the amount', isMoney: true, of: (it) => it.amount },
  {
    name: 'order_total',
    cel: 'orderTotal',
    words: "the order's total",
    isMoney: true,
    of: (it) => it.orderTotal,
  },
  { name: 'units', cel: 'units', words: 'the number of units', of: (it) => it.units },
  {
    name: 'days_since_delivery',
    cel: 'daysSinceDelivery',
    words: 'the number of days since delivery',
    of: (it) => it.daysSinceDelivery,
  },
  {
    name: 'days_since_order',
    cel: 'daysSinceOrder',
    words: 'the number of days since the order',
    of: (it) => it.daysSinceOrder,
  },
  {
    name: 'confidence',
    cel: 'confidence',
    words: "the classifier's confidence",
    of: (it) => it.confidence,
  },
  {
    name: 'failed_verifications',
    cel: 'failedVerifications',
    words: 'the number of wrong answers to the challenge',
    of: (it) => it.failedVerifications,
  },
];

function oneOf(name: 'reason' | 'channel' | 'identity' | 'currency'): Label {
  return {
    name,
    cel: (literal) => `${name} == ${literal}`,
    words: (value) => `the ${name} is ${value || 'not given'}`,
    of: (variables) => [variables[name]],
  };
}

export const labels: Label[] = [
  ...(['reason', 'channel', 'identity', 'currency'] as const).map(oneOf),
  {
    name: 'category',
    cel: (literal) => `${literal} in categories`,
    words: (value) => `an item's category is ${value}`,
    of: (it) => it.categories,
  },
  {
    name: 'payment_method',
    cel: (literal) => `${literal} in paymentMethods`,
    words: (value) => `the order was paid by ${value}`,
    of: (it) => it.paymentMethods,
  },
];
