import {
  countsAsRefunded,
  type Claims,
  type EarlierRefund,
  type Facts,
  type Item,
  type LineFacts,
  type OrderFacts,
  type Quote,
} from '@makegood/contracts';
import {
  quantitiesByLine,
  quoteDuplicateCharge,
  quoteRefund,
  remainingQuantities,
  type Refusal,
} from '@makegood/money';
import { deny, review, type Finding } from './finding.js';
import type { Policy } from './policy.js';

/** What could be paid for a request, and what stands in its way whatever the policy says. */
export interface Proposal {
  quote: Quote | null;
  /** The requested lines that still have units to refund. */
  lines: LineFacts[];
  findings: Finding[];
}

function refundsNaming(order: OrderFacts, lineIds: Map<string, number>): EarlierRefund[] {
  return order.refunds.filter(({ lines = [] }) => lines.some(({ lineId }) => lineIds.has(lineId)));
}

function idsOf(refunds: EarlierRefund[]): string {
  return refunds.map(({ id }) => id).join(', ');
}

function alreadyRefunded({ currency }: OrderFacts, refunds: EarlierRefund[]): Finding {
  const explanation = `Nothing that was asked for is left after ${idsOf(refunds)}.`;
  return deny('already_refunded', explanation, { code: 'already_refunded', currency, refunds });
}

function findingForRefusal({ order, disagreements }: Facts, { code, message }: Refusal): Finding[] {
  const nothingToRefund = deny('nothing_to_refund', message, { code: 'nothing_to_refund' });
  switch (code) {
    case 'open_dispute':
      // It has a rule of its own, which fires whether or not anything was quoted.
      return [];
    case 'nothing_to_refund':
      return [nothingToRefund];
    case 'nothing_left': {
      // The order holds the lower of two figures for a payment, which is no ground for a denial.
      if (disagreements.some(({ about }) => about !== 'refund')) {
        return [review('amount_unknown', message)];
      }
      const refunds = order.refunds.filter(countsAsRefunded);
      return [refunds.length > 0 ? alreadyRefunded(order, refunds) : nothingToRefund];
    }
    default:
      return [review('amount_unknown', message)];
  }
}

/** All that a proposal takes from the policy. */
interface Terms {
  shipping: Policy['shipping']['refund'];
  restockingFeePercent: number;
}

export function termsOf({ shipping, restockingFeePercent }: Policy, { reason }: Claims): Terms {
  if (reason === null) return { shipping: shipping.refund, restockingFeePercent: 0 };
  return {
    shipping: shipping.alwaysFor.includes(reason) ? 'always' : shipping.refund,
    restockingFeePercent: restockingFeePercent[reason] ?? 0,
  };
}

/** Cuts a request down to the units that are left, and says where it had to. */
function availableItems(
  order: OrderFacts,
  asked: Map<string, number>,
  remaining: Map<string, number>,
): { items: Item[]; findings: Finding[] } {
  const ordered = new Map(order.lines.map(({ id, quantity }) => [id, quantity]));
  const items: Item[] = [];
  const findings: Finding[] = [];
  if (asked.size === 0) findings.push(review('no_items', 'The request names no line.'));

  for (const [lineId, quantity] of asked) {
    const left = remaining.get(lineId) ?? 0;
    if (left > 0) items.push({ lineId, quantity: Math.min(quantity, left) });

    if (!ordered.has(lineId)) {
      findings.push(review('unknown_line', `The order has no line ${lineId}.`));
    } else if (left > 0 && quantity > left) {
      const explanation = `Line ${lineId}: ${quantity} asked for, ${left} left to refund.`;
      findings.push(review('too_many_units', explanation));
    }
  }
  return { items, findings };
}

function proposeForLines(terms: Terms, facts: Facts, claims: Claims): Proposal {
  const { order, stepMinor } = facts;
  const remaining = remainingQuantities(order);
  const asked = claims.items === 'all' ? remaining : quantitiesByLine(claims.items);
  const { items, findings } = availableItems(order, asked, remaining);
  const requestIsClear = findings.length === 0;

  const earlier = refundsNaming(order, asked);
  const standing = earlier.filter(countsAsRefunded);
  // Someone already has the failed refund's case, and may be paying it another way.
  const failed = earlier.filter(({ status, refundId }) => status === 'failed' && refundId);
  if (failed.length > 0) {
    findings.push(review('failed_refund', `An earlier refund failed: ${idsOf(failed)}.`));
  }

  if (items.length === 0) {
    const partlyPaid = failed.some((leg) => standing.some((it) => it.refundId === leg.refundId));
    if (requestIsClear && !partlyPaid) findings.push(alreadyRefunded(order, standing));
    return { quote: null, lines: [], findings };
  }

  if (standing.length > 0) {
    const explanation = `A requested line already has a refund: ${idsOf(standing)}.`;
    findings.push(review('line_has_refund', explanation));
  }

  const quantities = quantitiesByLine(items);
  const wholeOrder = [...remaining].every(([id, left]) => left === (quantities.get(id) ?? 0));
  const result = quoteRefund(order, {
    items,
    includeShipping:
      terms.shipping === 'always' || (terms.shipping === 'with_whole_order' && wholeOrder),
    restockingFeePercent: terms.restockingFeePercent,
    stepMinor,
  });
  if (!result.ok) findings.push(...findingForRefusal(facts, result.refusal));

  const lines = order.lines.filter(({ id }) => quantities.has(id));
  return { quote: result.ok ? result.quote : null, lines, findings };
}

function proposeForDuplicateCharge({ order, stepMinor }: Facts): Proposal {
  const result = quoteDuplicateCharge(order, { stepMinor });
  const evidence = result.ok ? 'The payments bear it out.' : result.refusal.message;
  return {
    quote: result.ok ? result.quote : null,
    lines: [],
    findings: [review('duplicate_charge', `A duplicate charge is claimed. ${evidence}`)],
  };
}

export function propose(terms: Terms, facts: Facts, claims: Claims): Proposal {
  return claims.reason === 'duplicate_charge'
    ? proposeForDuplicateCharge(facts)
    : proposeForLines(terms, facts, claims);
}
