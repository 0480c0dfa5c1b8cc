import { describe, expect, it } from '@jest/globals';
import type { OrderFacts } from '@makegood/contracts';
import fc from 'fast-check';
import { afterPaying, card, line, order, quoteOf, refund, units } from '../test/orders.js';
import {
  orderTotal,
  quoteDuplicateCharge,
  quoteRefund,
  reduceQuote,
  taxOfPart,
  taxOfQuote,
  type QuoteRequest,
} from './index.js';

const total = (amounts: number[]) => amounts.reduce((a, b) => a + b, 0);
const everything: QuoteRequest = { items: 'all', includeShipping: true };

function taxOf(facts: OrderFacts, request: Partial<QuoteRequest>, reducedMinor?: number) {
  const quote = quoteOf(quoteRefund(facts, { items: [], includeShipping: false, ...request }));
  return [...taxOfQuote(facts, reducedMinor ? reduceQuote(quote, reducedMinor) : quote).values()];
}

describe('the tax of one refund', () => {
  const lines = [line('lamp', 5000, { quantity: 2, taxMinor: 2000 }), line('book', 1000)];
  const shipping = { amountMinor: 500, taxMinor: 50 };
  const added = order(lines, 13_550, { shipping });

  it.each([
    ['the whole order', everything, undefined, 2050],
    ['one unit', { items: units('lamp') }, undefined, 1000],
    ['an untaxed line', { items: units('book') }, undefined, 0],
    ['shipping alone', { includeShipping: true }, undefined, 50],
    ['a unit less a fee', { items: units('lamp'), restockingFeePercent: 10 }, undefined, 900],
    ['a unit that a reviewer reduced', { items: units('lamp') }, 1000, 167],
  ])('is right for %s', (_, request, reducedMinor, taxMinor) => {
    expect(taxOf(added, request, reducedMinor)).toEqual([taxMinor]);
  });

  it('is found inside prices that include it', () => {
    const included = order(lines, 11_500, { shipping, taxIncluded: true });
    expect(taxOf(included, { items: units('lamp'), includeShipping: true })).toEqual([1050]);
  });

  it('shrinks with an amount that is capped', () => {
    const facts = order([line('lamp', 5000, { taxMinor: 1000 })], 6000, {
      refunds: [refund(4500)],
    });
    expect(taxOf(facts, everything)).toEqual([250]);
  });

  it('is shared between payments as the money is', () => {
    const payments = [card('pi_1', 4000), { id: 'gift', method: 'gift', capturedMinor: 2000 }];
    const facts = order([line('lamp', 5000, { taxMinor: 1000 })], 0, { payments });
    expect(taxOf(facts, everything)).toEqual([667, 333]);
  });

  it('is none for a duplicate charge, which was no sale', () => {
    const payments = [card('pi_1', 6000), card('pi_2', 6000)];
    const facts = order([line('lamp', 5000, { taxMinor: 1000 })], 0, { payments });
    const quote = quoteOf(quoteDuplicateCharge(facts));
    expect([...taxOfQuote(facts, quote)]).toEqual([['pi_2', 0]]);
    expect(taxOf(facts, everything)).toEqual([1000]);
  });

  it('follows what a provider paid, up to the whole', () => {
    const whole = { amountMinor: 1200, taxMinor: 200 };
    expect([600, 1200, 5000].map((paid) => taxOfPart(whole, paid))).toEqual([100, 200, 200]);
  });
});

/** Paid in full by two payments. Prices start at a few of the provider's steps. */
const taxedOrders = fc
  .record({
    lines: fc.array(
      fc.record({
        steps: fc.oneof(fc.integer({ min: 4, max: 20 }), fc.integer({ min: 4, max: 2e9 })),
        quantity: fc.integer({ min: 1, max: 7 }),
        rate: fc.constantFrom(0, 0.05, 0.0825, 0.19, 0.27),
      }),
      { minLength: 1, maxLength: 5 },
    ),
    discountShare: fc.constantFrom(0, 0.1, 0.33),
    shippingSteps: fc.constantFrom(0, 7, 499),
    taxIncluded: fc.boolean(),
    stepMinor: fc.constantFrom(1, 1, 10, 100),
    firstShare: fc.constantFrom(1, 0.37),
  })
  .map(({ discountShare, shippingSteps, taxIncluded, stepMinor, firstShare, ...given }) => {
    const lines = given.lines.map(({ steps, quantity, rate }, index) => {
      const taxMinor = Math.round(steps * stepMinor * quantity * (1 - discountShare) * rate);
      return { ...line(`l${index}`, steps * stepMinor), quantity, taxMinor };
    });
    const amountMinor = shippingSteps * stepMinor;
    const shipping = { amountMinor, taxMinor: Math.round(amountMinor * 0.19) };
    const goods = total(lines.map((it) => it.unitPriceMinor * it.quantity));
    const terms = { shipping, taxIncluded, discountMinor: Math.floor(goods * discountShare) };

    const steps = Math.ceil(Number(orderTotal(order(lines, 0, terms))) / stepMinor);
    const first = Math.floor(steps * firstShare);
    const gift = { id: 'gift', method: 'gift', capturedMinor: (steps - first) * stepMinor };
    return {
      facts: order(lines, 0, { ...terms, payments: [card('pi_1', first * stepMinor), gift] }),
      chargedMinor: total([...lines, shipping].map(({ taxMinor }) => taxMinor)),
      stepMinor,
    };
  });

function sequences(fees: number[], shares: number[]) {
  const request = fc.record({
    picks: fc.array(fc.tuple(fc.nat(4), fc.integer({ min: 1, max: 3 })), { maxLength: 3 }),
    includeShipping: fc.boolean(),
    restockingFeePercent: fc.constantFrom(...fees),
    approvedShare: fc.constantFrom(...shares),
  });
  return fc.array(request, { maxLength: 12 });
}

/** Makes each request in turn, then asks for whatever is left, and adds up the tax. */
function taxOfAll({ facts: start, stepMinor }, sequence): number {
  const partial = sequence.map(({ picks, ...request }) => ({
    ...request,
    items: picks.flatMap(([index, count]) => units(`l${index % start.lines.length}`, count)),
  }));
  let facts = start;
  let taxMinor = 0;
  for (const { approvedShare = 1, ...request } of [...partial, everything]) {
    const result = quoteRefund(facts, { ...request, stepMinor });
    if (!result.ok) continue;
    const quote = reduceQuote(result.quote, Math.ceil(result.quote.amountMinor * approvedShare));
    const shares = taxOfQuote(facts, quote, stepMinor);
    for (const { id, amountMinor } of quote.payments) {
      expect(shares.get(id)).toBeGreaterThanOrEqual(0);
      expect(shares.get(id)).toBeLessThanOrEqual(amountMinor);
    }
    taxMinor += total([...shares.values()]);
    facts = afterPaying(facts, quote);
  }
  return taxMinor;
}

describe('the tax of any sequence of partial refunds', () => {
  it('adds up to exactly what was charged', () => {
    fc.assert(
      fc.property(taxedOrders, sequences([0], [1]), (taxed, sequence) => {
        expect(taxOfAll(taxed, sequence)).toBe(taxed.chargedMinor);
      }),
      { seed: 1954, numRuns: 500 },
    );
  });

  it('is never more, whatever fees and reviewers keep back', () => {
    fc.assert(
      fc.property(taxedOrders, sequences([0, 15, 99], [1, 0.999, 0.5, 0.01]), (taxed, sequence) => {
        expect(taxOfAll(taxed, sequence)).toBeLessThanOrEqual(taxed.chargedMinor);
      }),
      { seed: 1954, numRuns: 500 },
    );
  });
});
