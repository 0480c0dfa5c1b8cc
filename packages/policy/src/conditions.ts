// The conditions of a shop's own rules, in the Common Expression Language.
import { Environment } from '@marcbachmann/cel-js';
import {
  channelSchema,
  identitySchema,
  reasonSchema,
  type Claims,
  type Facts,
  type HistoryEntry,
  type Quote,
} from '@makegood/contracts';
import { minorUnitDigits } from '@makegood/money';
import { daysToMs } from './days.js';
import { loopDepth } from './loop-depth.js';

/** How far back `history` reaches. */
export const conditionHistoryDays = 365;

const variableTypes = {
  amount: 'double',
  currency: 'string',
  units: 'int',
  categories: 'list<string>',
  reason: 'string',
  channel: 'string',
  identity: 'string',
  confidence: 'double',
  failedVerifications: 'int',
  orderStatus: 'string',
  orderTotal: 'double',
  paymentMethods: 'list<string>',
  daysSinceOrder: 'int',
  daysSinceDelivery: 'int',
  history: 'list<Entry>',
};

export interface Variables extends Record<keyof typeof variableTypes, unknown> {
  amount: number;
  currency: string;
  units: bigint;
  categories: string[] | undefined;
  reason: string;
  channel: string;
  identity: string;
  confidence: number;
  failedVerifications: bigint;
  orderTotal: number;
  paymentMethods: string[];
  daysSinceOrder: bigint;
  daysSinceDelivery: bigint | undefined;
  history: Entry[];
}

class Entry {
  constructor(
    readonly kind: string,
    readonly reason: string,
    readonly amount: number,
    readonly currency: string,
    readonly daysAgo: bigint,
  ) {}
}

const environment = new Environment({ limits: { maxAstNodes: 500, maxDepth: 50 } }).registerType(
  'Entry',
  {
    ctor: Entry,
    fields: {
      kind: 'string',
      reason: 'string',
      amount: 'double',
      currency: 'string',
      daysAgo: 'int',
    },
  },
);
for (const [name, type] of Object.entries(variableTypes)) environment.registerVariable(name, type);

const maxLoopDepth = 2;
const countedKinds = ['request', 'outside_refund', 'dispute'];

const knownValues: Record<string, readonly string[]> = {
  reason: [...reasonSchema.options, ''],
  channel: channelSchema.options,
  identity: identitySchema.options,
  kind: countedKinds,
};

/** A misspelt value is valid CEL, and its rule would simply never fire. */
function misspeltValue(condition: string): string | undefined {
  const comparisons =
    /\b(reason|channel|identity|kind)\s*(?:[!=]=\s*("[^"]*"|'[^']*')|in\s*(\[[^\]]*\]))/g;
  for (const [, name = '', one, list] of condition.matchAll(comparisons)) {
    const known = knownValues[name] ?? [];
    for (const [, , value = ''] of (one ?? list ?? '').matchAll(/(["'])(.*?)\1/g)) {
      if (known.includes(value)) continue;
      return `${name} is never "${value}"; it is one of ${known.filter(Boolean).join(', ')}`;
    }
  }
  return undefined;
}

/** Undefined for a condition that can be used. */
export function mistakeIn(condition: string): string | undefined {
  const result = environment.check(condition);
  if (!result.valid) return result.error?.message.split('\n')[0] ?? 'is not valid CEL';
  if (result.type !== 'bool') return `must be true or false, and gives a ${result.type}`;
  if (loopDepth(environment.parse(condition).ast) > maxLoopDepth) {
    return `has more than ${maxLoopDepth} loops inside each other`;
  }
  return misspeltValue(condition);
}

interface Situation {
  facts: Facts;
  claims: Claims;
  quote: Quote;
  history: HistoryEntry[];
  requestedMs: number;
}

/** What is not known is left undefined, so that a condition that needs it cannot be evaluated. */
export function variablesOf({ facts, claims, quote, history, requestedMs }: Situation): Variables {
  const { order, identity } = facts;
  const major = (minor: number, currency = order.currency): number =>
    minor / 10 ** minorUnitDigits(currency);
  const daysSince = (at: string): bigint =>
    BigInt(Math.max(0, Math.floor((requestedMs - Date.parse(at)) / daysToMs(1))));
  const categories = quote.lines.flatMap(
    ({ lineId }) => order.lines.find(({ id }) => id === lineId)?.category || [],
  );

  return {
    amount: major(quote.amountMinor),
    currency: order.currency,
    units: BigInt(quote.lines.reduce((sum, { quantity }) => sum + quantity, 0)),
    categories: categories.length === quote.lines.length ? categories : undefined,
    reason: claims.reason ?? '',
    channel: claims.channel,
    identity,
    confidence: claims.confidence,
    failedVerifications: BigInt(claims.failedVerifications ?? 0),
    orderStatus: order.status,
    orderTotal: major(order.payments.reduce((sum, { capturedMinor }) => sum + capturedMinor, 0)),
    paymentMethods: order.payments.map(({ method }) => method),
    daysSinceOrder: daysSince(order.placedAt),
    daysSinceDelivery: order.deliveredAt ? daysSince(order.deliveredAt) : undefined,
    history: history
      .filter(({ kind }) => countedKinds.includes(kind))
      .filter(({ at }) => requestedMs - Date.parse(at) <= daysToMs(conditionHistoryDays))
      .map(
        ({ kind, reason, amountMinor, currency, at }) =>
          new Entry(kind, reason ?? '', major(amountMinor, currency), currency, daysSince(at)),
      ),
  };
}

const parsed = new Map<string, (variables: Variables) => unknown>();
/** Every draft that is tried adds its conditions. */
const maxParsed = 5000;

/** Null when it cannot be evaluated. */
export function holds(condition: string, variables: Variables): boolean | null {
  try {
    const evaluate = parsed.get(condition) ?? environment.parse(condition);
    if (parsed.size >= maxParsed) parsed.clear();
    parsed.set(condition, evaluate);
    const result: unknown = evaluate(variables);
    return typeof result === 'boolean' ? result : null;
  } catch {
    return null;
  }
}
