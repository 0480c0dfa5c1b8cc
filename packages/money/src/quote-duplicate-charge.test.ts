import { expect, it } from '@jest/globals';
import { afterPaying, card, line, order, outcomeOf, quoteOf, refund } from '../test/orders.js';
import { quoteDuplicateCharge, quoteRefund } from './index.js';

const paidWith = (payments, more = {}) => order([line('l1', 5000)], 0, { payments, ...more });
const twice = [card('pi_1', 5000), card('pi_2', 5000)];
const gift = (capturedMinor) => ({ id: 'gc_1', method: 'gift_card', capturedMinor });
const refundAll = (facts) => quoteRefund(facts, { items: 'all', includeShipping: true });

it.each([
  ['the later of two equal charges', twice, ['pi_2']],
  ['both extras of three', [...twice, card('pi_3', 5000)], ['pi_2', 'pi_3']],
  ['the card, not the gift card', [card('pi_1', 2500), card('pi_2', 2500), gift(2500)], ['pi_2']],
  ['a second payment by another method', [gift(5000), card('pi_1', 5000)], ['pi_1']],
])('refunds %s', (_which, payments, ids) => {
  const quote = quoteOf(quoteDuplicateCharge(paidWith(payments)));
  expect(quote.lines).toEqual([]);
  expect(quote.payments).toEqual(
    payments
      .filter(({ id }) => ids.includes(id))
      .map(({ id, capturedMinor }) => ({ id, amountMinor: capturedMinor })),
  );
});

it.each([
  ['a single payment', [card('pi_1', 5000)]],
  ['two equal halves', [card('pi_1', 2500), card('pi_2', 2500)]],
  ['a tip charged apart', [card('pi_1', 5000), card('pi_2', 500)]],
  ['a second attempt that captured nothing', [card('pi_1', 5000), card('pi_2', 0)]],
  ['equal charges that are both needed', [card('pi_1', 3000), card('pi_2', 3000)]],
])('finds no duplicate in %s', (_what, payments) => {
  expect(outcomeOf(quoteDuplicateCharge(paidWith(payments)))).toBe('no_duplicate_charge');
});

it.each(['pi_1', 'pi_2'])('does not pay again once %s has gone back', (paymentId) => {
  const byHand = paidWith(twice, { refunds: [refund(5000, { paymentId })] });
  const chargedBack = paidWith(twice, {
    disputes: [{ paymentId, amountMinor: 5000, status: 'lost' }],
  });
  expect(outcomeOf(quoteDuplicateCharge(byHand))).toBe('nothing_left');
  expect(outcomeOf(quoteDuplicateCharge(chargedBack))).toBe('nothing_left');
});

it('pays only the rest of a duplicate that has partly gone back', () => {
  const facts = paidWith(twice, { refunds: [refund(2000, { paymentId: 'pi_2' })] });
  expect(outcomeOf(quoteDuplicateCharge(facts))).toBe(3000);
});

it('pays nothing during a dispute', () => {
  const disputes = [{ paymentId: 'pi_1', amountMinor: 5000, status: 'open' }];
  expect(outcomeOf(quoteDuplicateCharge(paidWith(twice, { disputes })))).toBe('open_dispute');
});

it.each([
  ['the goods', refundAll, quoteDuplicateCharge],
  ['the duplicate', quoteDuplicateCharge, refundAll],
])('repays each charge once when %s come back first', (_what, first, second) => {
  const once = afterPaying(paidWith(twice), quoteOf(first(paidWith(twice))));
  const done = afterPaying(once, quoteOf(second(once)));

  const repaid = done.refunds.map(({ paymentId, amountMinor }) => `${paymentId} ${amountMinor}`);
  expect(repaid.toSorted()).toEqual(['pi_1 5000', 'pi_2 5000']);
  expect([first(done).ok, second(done).ok]).toEqual([false, false]);
});
