import { expect, it } from '@jest/globals';
import { quoteSchema, type OrderFacts } from '@makegood/contracts';
import fc from 'fast-check';
import { afterPaying, line, order } from '../test/orders.js';
import { quoteRefund, remainingQuantities } from './index.js';

const total = (amounts: number[]) => amounts.reduce((a, b) => a + b, 0);
const amounts = fc.oneof(
  fc.nat(12),
  fc.nat(20_000),
  fc.nat(2_000_000_000).map((n) => n * 9973),
);

/** Orders whose payments cover exactly what the shop charged, worked out here on its own. */
const paidOrders = fc
  .record({
    lines: fc.array(
      fc.record({
        price: amounts,
        quantity: fc.integer({ min: 1, max: 7 }),
        discountMinor: fc.oneof(fc.constant(0), amounts),
        taxMinor: fc.nat(3000),
      }),
      { minLength: 1, maxLength: 5 },
    ),
    discountMinor: fc.oneof(fc.nat(500), amounts),
    shipping: fc.record({ amountMinor: fc.nat(2000), taxMinor: fc.nat(400) }),
    taxIncluded: fc.boolean(),
    stepMinor: fc.constantFrom(1, 1, 10, 100),
    cuts: fc.array(fc.nat(100), { maxLength: 2 }),
  })
  .map(({ lines, stepMinor, cuts, ...rest }) => {
    const goods = total(lines.map((it) => Math.max(0, it.price * it.quantity - it.discountMinor)));
    const tax = rest.taxIncluded ? 0 : total([...lines, rest.shipping].map((it) => it.taxMinor));
    const exact = Math.max(0, goods - rest.discountMinor) + tax + rest.shipping.amountMinor;
    const steps = Math.ceil(exact / stepMinor);

    const marks = [0, ...cuts.map((cut) => Math.floor(steps * (cut / 100))), steps];
    marks.sort((a, b) => a - b);
    const payments = marks.slice(1).map((mark, index) => ({
      id: `pi_${index}`,
      method: `method_${index}`,
      capturedMinor: (mark - marks[index]) * stepMinor,
    }));
    const orderLines = lines.map(({ price, ...more }, index) => line(`l${index}`, price, more));
    return { facts: order(orderLines, 0, { ...rest, payments }), stepMinor };
  });

const requests = fc.array(
  fc.record({
    picks: fc.array(fc.tuple(fc.nat(4), fc.integer({ min: 1, max: 3 })), { maxLength: 3 }),
    includeShipping: fc.boolean(),
    reorder: fc.boolean(),
  }),
  { maxLength: 15 },
);

function pay(facts: OrderFacts, request) {
  const result = quoteRefund(facts, request);
  if (!result.ok) return facts;

  const quote = quoteSchema.parse(result.quote);
  expect(total(quote.payments.map((it) => it.amountMinor))).toBe(quote.amountMinor);
  expect(quote.payments.filter((it) => it.amountMinor % request.stepMinor !== 0)).toEqual([]);
  return afterPaying(facts, quote);
}

/** Makes each request in turn, refused or not, and then asks for whatever is left. */
function refundInParts(start: OrderFacts, sequence, options) {
  let facts = start;
  for (const { picks, includeShipping, reorder } of sequence) {
    const items = picks.map(([index, quantity]) => ({
      lineId: facts.lines[index % facts.lines.length].id,
      quantity,
    }));
    facts = pay(facts, { items, includeShipping, ...options });
    // Providers list refunds newest first, and shops oldest first.
    if (reorder) facts = { ...facts, refunds: facts.refunds.toReversed() };
  }
  return pay(facts, { items: 'all', includeShipping: true, ...options });
}

function refundedOn({ refunds }: OrderFacts, id: string) {
  return total(refunds.filter(({ paymentId }) => paymentId === id).map((it) => it.amountMinor));
}

it('adds any sequence of partial refunds up to exactly what each payment paid', () => {
  fc.assert(
    fc.property(paidOrders, requests, ({ facts, stepMinor }, sequence) => {
      const done = refundInParts(facts, sequence, { stepMinor });

      for (const { id, capturedMinor } of facts.payments) {
        expect(refundedOn(done, id)).toBe(capturedMinor);
      }
      expect(quoteRefund(done, { items: 'all', includeShipping: true, stepMinor }).ok).toBe(false);
    }),
    { seed: 4217, numRuns: 500 },
  );
});

it("adds a line's units up to the line, with no help from the cap", () => {
  fc.assert(
    fc.property(paidOrders, ({ facts, stepMinor }) => {
      const [{ id: lineId, quantity }] = facts.lines;
      const ask = (count) => ({
        items: [{ lineId, quantity: count }],
        includeShipping: false,
        stepMinor,
      });
      const atOnce = pay(facts, ask(quantity));
      fc.pre(total(atOnce.refunds.map((it) => it.amountMinor)) >= quantity * stepMinor);

      let oneByOne = facts;
      for (let unit = 0; unit < quantity; unit += 1) oneByOne = pay(oneByOne, ask(1));

      expect(remainingQuantities(oneByOne).get(lineId)).toBe(0);
      expect(total(oneByOne.refunds.map((it) => it.amountMinor))).toBe(
        total(atOnce.refunds.map((it) => it.amountMinor)),
      );
    }),
    { seed: 4218, numRuns: 200 },
  );
});

it('never takes more from a payment than refunds by hand and lost disputes left of it', () => {
  const percent = fc.nat(100);
  fc.assert(
    fc.property(paidOrders, requests, percent, percent, percent, (paid, sequence, ...percents) => {
      const [byHand, lost, restockingFeePercent] = percents;
      const [{ id: paymentId, capturedMinor }] = paid.facts.payments;
      const part = (share) => Math.floor(capturedMinor * (share / 200));
      const facts: OrderFacts = {
        ...paid.facts,
        refunds: [{ id: 're_hand', paymentId, amountMinor: part(byHand), status: 'pending' }],
        disputes: [{ paymentId, amountMinor: part(lost), status: 'lost' }],
      };

      const done = refundInParts(facts, sequence, {
        stepMinor: paid.stepMinor,
        restockingFeePercent,
      });

      for (const payment of facts.payments) {
        const ceiling = payment.capturedMinor - (payment.id === paymentId ? part(lost) : 0);
        expect(refundedOn(done, payment.id)).toBeLessThanOrEqual(ceiling);
      }
    }),
    { seed: 4219, numRuns: 200 },
  );
});
