import { describe, expect, it } from '@jest/globals';
import type { ItemSelection } from '@makegood/contracts';
import { card, line, order, outcomeOf, quoteOf, refund, units } from '../test/orders.js';
import { quoteRefund, remainingQuantities } from './index.js';

const quote = (facts, items: ItemSelection = 'all', more = {}) =>
  quoteRefund(facts, { items, includeShipping: false, ...more });
const amount = (facts, items?, more?) => outcomeOf(quote(facts, items, more));
const withShipping = { includeShipping: true };
const shipping = { amountMinor: 500, taxMinor: 100 };
const twoLines = [line('l1', 2000), line('l2', 3000)];

describe('a line is worth what was paid for it', () => {
  it('does not scale a currency without minor units', () => {
    expect(amount(order([line('l1', 700)], 700, { currency: 'JPY' }))).toBe(700);
  });

  it('gives back the whole charge when units do not divide it, with no included tax on top', () => {
    const lines = [line('l1', 999, { quantity: 10, taxMinor: 1249 })];
    const facts = order(lines, 7493, { currency: 'GBP', taxIncluded: true, discountMinor: 2497 });
    expect(amount(facts)).toBe(7493);
  });

  it('gives back the whole charge when the shop rounded it up or down', () => {
    expect(amount(order(twoLines, 5001))).toBe(5001);
    expect(amount(order(twoLines, 4999))).toBe(4999);
  });

  it('leaves alone a tip or surcharge that no line accounts for', () => {
    expect(amount(order(twoLines, 5500))).toBe(5000);
  });

  it('brings back only its own tax', () => {
    const lines = [line('l1', 5000, { taxMinor: 500 }), line('l2', 8000, { taxMinor: 800 })];
    expect(amount(order(lines, 14300), units('l1'))).toBe(5500);
  });

  it('takes no discount off the tax, which was charged after it', () => {
    const lines = [line('l1', 5000, { quantity: 2, taxMinor: 1800 })];
    expect(amount(order(lines, 10800, { discountMinor: 1000 }), units('l1'))).toBe(5400);
  });

  it('shares a voucher between lines', () => {
    const lines = [line('l1', 6000), line('l2', 4000)];
    expect(amount(order(lines, 9000, { discountMinor: 1000 }), units('l2'))).toBe(3600);
  });

  it("shares a voucher by what is left after each line's own discount", () => {
    const lines = [line('l1', 6000, { discountMinor: 5000 }), line('l2', 4000)];
    const facts = order(lines, 4000, { discountMinor: 1000 });
    expect([amount(facts, units('l1')), amount(facts, units('l2'))]).toEqual([800, 3200]);
  });

  it('pays nothing for a free line, and gives it no share of a voucher', () => {
    const facts = order([line('gift', 0), line('l1', 2000)], 1500, { discountMinor: 500 });
    expect(amount(facts, units('gift'))).toBe('nothing_to_refund');
    expect(quoteOf(quote(facts)).lines.map((it) => it.amountMinor)).toEqual([0, 1500]);
  });

  it('never goes below zero under a discount above the price', () => {
    const ownDiscount = order([line('l1', 1000, { discountMinor: 1500 }), line('l2', 700)], 700);
    expect(amount(ownDiscount)).toBe(700);
    const voucher = order(twoLines, 600, { discountMinor: 9000, shipping });
    expect(amount(voucher)).toBe('nothing_to_refund');
    expect(amount(voucher, 'all', withShipping)).toBe(600);
  });

  it('stays exact where a double would not', () => {
    const lines = [line('l1', 3_000_000_000_000_001), line('l2', 6_000_000_000_000_002)];
    const facts = order(lines, 6_000_000_000_000_000, { discountMinor: 3_000_000_000_000_003 });
    expect(amount(facts, units('l1'))).toBe(2_000_000_000_000_000);
  });

  it('refuses an amount that JSON cannot carry exactly', () => {
    const most = Number.MAX_SAFE_INTEGER;
    expect(amount(order([line('l1', most, { quantity: 2 })], most))).toBe('amount_too_large');
  });
});

describe('items', () => {
  const facts = order([line('l1', 1000, { quantity: 2 })], 2000);

  it('adds up a line that is named twice', () => {
    expect(quoteOf(quote(facts, [...units('l1'), ...units('l1')])).lines).toEqual([
      { lineId: 'l1', quantity: 2, amountMinor: 2000 },
    ]);
    expect(amount(facts, [...units('l1', 2), ...units('l1')])).toBe('too_many_units');
  });

  it('refuses an unknown line and an empty list', () => {
    expect(amount(facts, units('constructor'))).toBe('unknown_line');
    expect(amount(facts, [])).toBe('nothing_to_refund');
  });
});

describe('shipping', () => {
  const threeLines = [...twoLines, line('l3', 4000)];

  it('comes back with its tax, only when asked for', () => {
    const facts = order([line('l1', 2400)], 3000, { shipping });
    expect([amount(facts, 'all', withShipping), amount(facts)]).toEqual([3000, 2400]);
    expect(amount(facts, [], withShipping)).toBe(600);
  });

  it('has its tax inside where tax is included', () => {
    const facts = order(twoLines, 5500, { shipping, taxIncluded: true });
    expect(amount(facts, units('l1'), withShipping)).toBe(2500);
  });

  it.each([
    ['says so', refund(2600, { lines: units('l1'), shippingMinor: 600 }), 3000],
    ['shows it only by its amount', refund(2600, { lines: units('l1') }), 3000],
    ['repaid part of it', refund(2200, { lines: units('l1') }), 3400],
    ['repaid nothing else', refund(600, { shippingMinor: 600 }), 3000],
    ['left it out', refund(2000, { lines: units('l1') }), 3600],
    ['failed', refund(2600, { lines: units('l1'), shippingMinor: 600, status: 'failed' }), 3600],
  ])('is repaid once when an earlier refund %s', (_how, earlier, expected) => {
    const facts = order(threeLines, 9600, { shipping, refunds: [earlier] });
    expect(amount(facts, units('l2'), withShipping)).toBe(expected);
  });
});

describe('earlier refunds', () => {
  it.each(['succeeded', 'pending', 'requires_action'])('take their line when %s', (status) => {
    const facts = order(twoLines, 5000, {
      refunds: [refund(2000, { status, lines: units('l1') })],
    });
    expect([amount(facts, units('l1')), amount(facts)]).toEqual(['already_refunded', 3000]);
  });

  it.each(['failed', 'canceled'])('leave the money owed when %s', (status) => {
    const facts = order(twoLines, 5000, {
      refunds: [refund(2000, { status, lines: units('l1') })],
    });
    expect([amount(facts, units('l1')), amount(facts)]).toEqual([2000, 5000]);
  });

  it('that name no lines only lower the cap', () => {
    const facts = order(twoLines, 5000, { refunds: [refund(2500)] });
    expect([amount(facts, units('l1')), amount(facts, units('l2'))]).toEqual([2000, 2500]);
    expect(amount(order(twoLines, 5000, { refunds: [refund(5000)] }))).toBe('nothing_left');
  });

  it('lower the cap even on a payment that the order does not list', () => {
    const facts = order(twoLines, 5000, { refunds: [refund(1000, { paymentId: 'ch_1' })] });
    expect(amount(facts)).toBe(4000);
  });

  it.each([
    [333, 667],
    [334, 666],
    [700, 300],
    [100, 667],
  ])('of %i for one unit in three leave %i of a line of 1000', (earlier, expected) => {
    const lines = [line('l1', 400, { quantity: 3, discountMinor: 200 }), line('l2', 5000)];
    const facts = order(lines, 6000, { refunds: [refund(earlier, { lines: units('l1') })] });
    expect(amount(facts, units('l1', 2))).toBe(expected);
    expect(amount(facts, units('l1', 3))).toBe('too_many_units');
  });

  it('leave no negative quantity when they name too much', () => {
    const lines = [...units('l1', 5), ...units('gone')];
    const facts = order(twoLines, 5000, { refunds: [refund(2000, { lines })] });
    expect(Object.fromEntries(remainingQuantities(facts))).toEqual({ l1: 0, l2: 1 });
  });
});

describe('disputes and partial capture', () => {
  const disputed = (status, amountMinor) =>
    order(twoLines, 5000, { disputes: [{ paymentId: 'pi_1', amountMinor, status }] });

  it.each([
    ['open', 1, 'open_dispute'],
    ['won', 5000, 5000],
    ['lost', 1500, 3500],
    ['lost', 6500, 'nothing_left'],
  ])('a dispute that is %s over %i gives %p', (status, amountMinor, expected) => {
    expect(amount(disputed(status, amountMinor))).toBe(expected);
  });

  it('caps the amount at what was captured', () => {
    const facts = order(twoLines, 2500);
    expect([amount(facts), amount(facts, units('l1'))]).toEqual([2500, 2000]);
    expect(amount(order(twoLines, 0))).toBe('nothing_left');
    expect(amount(order(twoLines, 0, { payments: [] }))).toBe('nothing_left');
  });
});

describe('split tender', () => {
  const payments = [card('pi_1', 7000), { id: 'gc_1', method: 'gift_card', capturedMinor: 3000 }];
  const split = (more = {}) => order([line('l1', 5000, { quantity: 2 })], 0, { payments, ...more });
  const shares = (facts, items?) => quoteOf(quote(facts, items)).payments.map(Object.values);
  const ours = { refundId: '00000000-0000-4000-8000-000000000001', lines: units('l1') };
  const legs = (cardStatus, giftStatus) => [
    refund(3500, { ...ours, status: cardStatus }),
    refund(1500, { ...ours, id: 're_2', paymentId: 'gc_1', status: giftStatus }),
  ];

  it("never sends a gift card's share to the bank card", () => {
    expect(shares(split(), units('l1'))).toEqual([
      ['pi_1', 3500],
      ['gc_1', 1500],
    ]);
  });

  it('leaves out a payment with nothing left', () => {
    expect(shares(split({ refunds: [refund(7000)] }))).toEqual([['gc_1', 3000]]);
  });

  it.each([
    ['succeeded', 'succeeded', 1],
    ['failed', 'succeeded', 1],
    ['failed', 'failed', 2],
  ])('counts a refund with legs %s and %s as leaving %i units', (first, second, left) => {
    expect(remainingQuantities(split({ refunds: legs(first, second) })).get('l1')).toBe(left);
  });

  it('counts the shipping that every leg repeats once', () => {
    const refunds = legs('succeeded', 'pending').map((leg) => ({ ...leg, shippingMinor: 200 }));
    expect(amount(split({ shipping, refunds }), [], withShipping)).toBe(400);
  });
});

describe('fees and steps', () => {
  it('keeps a restocking fee from the lines alone, rounded for the customer', () => {
    const facts = order([line('l1', 1999)], 2599, { shipping });
    const result = quote(facts, 'all', { includeShipping: true, restockingFeePercent: 12.5 });
    expect(quoteOf(result)).toMatchObject({ amountMinor: 2350, feeMinor: 249, shippingMinor: 600 });
  });

  it("moves only whole steps, and still repays the shop's rounded charge", () => {
    const facts = order([line('l1', 1708, { quantity: 3 })], 5130, { currency: 'KWD' });
    expect(amount(facts, units('l1'), { stepMinor: 10 })).toBe(1710);
    expect(amount(facts, 'all', { stepMinor: 10 })).toBe(5130);
    expect(amount(facts, units('l1'))).toBe(1708);
  });

  it('throws on a fee or step that makes no sense', () => {
    const facts = order(twoLines, 5000);
    expect(() => quote(facts, 'all', { restockingFeePercent: -1 })).toThrow(RangeError);
    expect(() => quote(facts, 'all', { stepMinor: 0 })).toThrow(RangeError);
  });
});

it('shows its arithmetic', () => {
  const lines = [line('l1', 5000, { quantity: 2, discountMinor: 400, taxMinor: 1720 })];
  const facts = order(lines, 10920, {
    discountMinor: 1000,
    shipping,
    refunds: [refund(5160, { lines: units('l1') })],
    disputes: [{ paymentId: 'pi_1', amountMinor: 3000, status: 'lost' }],
  });

  const result = quote(facts, 'all', { includeShipping: true, restockingFeePercent: 10 });

  expect(quoteOf(result).arithmetic).toEqual([
    "Line l1: 2 × USD 50.00, less USD 4.00 line discount, less USD 10.00 of the order's discount, plus USD 17.20 tax = USD 103.20.",
    'Line l1: 1 of 2 units, after 1 refunded earlier = USD 51.60.',
    'Restocking fee: 10% of USD 51.60 = USD 5.16, kept back.',
    'Shipping: USD 5.00, plus USD 1.00 tax = USD 6.00.',
    'Refund: USD 52.44 is due, capped at the USD 27.60 left of the payments.',
    'Payment pi_1: USD 109.20 captured, less USD 51.60 refunded, less USD 30.00 lost in disputes, leaves USD 27.60; USD 27.60 goes back to it.',
  ]);
});
