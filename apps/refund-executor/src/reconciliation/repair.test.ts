import { expect, it } from '@jest/globals';
import {
  aLedger,
  answered,
  aReading,
  at,
  byHand,
  committed,
  receiptFor,
  reserved,
} from '../../test/ledger-fixtures.js';
import { findDifferences } from './differences.js';
import { repair } from './repair.js';

const sent = committed();
const receipt = receiptFor(sent);
const paid = answered(sent, receipt, at(1));
const withLeg = (changes) => ({ ...paid, legs: [{ ...paid.legs[0], ...changes }] });

function kinds(refunds, atProvider) {
  const entries = refunds.flatMap((refund) => refund.legs.map((leg) => ({ refund, leg })));
  return findDifferences('demo', entries, atProvider).differences.map(({ kind }) => kind);
}

function repaired(refunds, atProvider) {
  const reading = aReading({ refunds: atProvider, readAt: at(9).now });
  return repair(aLedger(refunds), [reading], at(9)).refunds;
}

it('finds no difference in a paid refund, a send under way, or another shop', () => {
  const outlet = receiptFor(committed(reserved({ shopId: 'outlet' })), { id: 're_outlet' });
  expect(kinds([paid, committed()], [receipt, outlet])).toEqual([]);
});

it.each([
  ['missing_in_ledger', []],
  ['status_differs', [sent]],
  ['status_differs', [withLeg({ status: 'failed' })]],
  ['status_differs', [withLeg({ providerRefundId: 're_wrong' })]],
  ['amount_differs', [withLeg({ amountMinor: 300 })]],
  ['amount_differs', [withLeg({ providerMinor: 300 })]],
  ['amount_differs', [{ ...paid, currency: 'EUR' }]],
  ['lines_differ', [{ ...paid, lines: [] }]],
])('finds %s, and repairs it without a send (%#)', (kind, refunds) => {
  const after = repaired(refunds, [receipt]);

  expect(kinds(refunds, [receipt])).toEqual([kind]);
  expect(kinds(after, [receipt])).toEqual([]);
  expect(after[0].legs[0].sends).toBe(refunds.length);
});

it.each([
  ['missing_at_provider', 'missing_at_provider', []],
  ['paid_twice', 'paid_twice', [receipt, { ...receipt, id: 're_2' }]],
  ['amount_differs', 'receipt_differs', [{ ...receipt, amountMinor: 2000 }]],
])('finds %s, and leaves it to a person as %s', (kind, uncertainty, atProvider) => {
  expect(kinds([paid], atProvider)).toEqual([kind]);
  expect(repaired([paid], atProvider)[0].legs).toMatchObject([
    { status: 'unresolved', uncertainty },
  ]);
});

it('lists a refund made by hand', () => {
  expect(kinds([paid], [receipt, byHand()])).toEqual(['made_outside']);
});
