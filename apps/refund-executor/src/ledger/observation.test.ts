import { describe, expect, it } from '@jest/globals';
import {
  aLedger,
  answered,
  aReading,
  at,
  byHand,
  committed,
  lookedUp,
  noAnswer,
  receiptFor,
  reserved,
  splitTender,
} from '../../test/ledger-fixtures.js';
import { announce } from './announcements.js';
import { observe } from './observation.js';
import { allRefunds } from './order-ledger.js';
import { returned, statusOf } from './refund.js';

const sent = committed();
const paid = answered(sent, receiptFor(sent), at(1));
const seeing = (ledger, refunds, seconds) =>
  observe(ledger, [aReading({ refunds, readAt: at(seconds).now })], at(seconds));
const announced = (before, after) =>
  announce(before, after, at(50).now).send.map((message) => message.name ?? 'timer cleared');

describe('a reading', () => {
  it('that comes before the receipt makes one entry with it', () => {
    const [early] = seeing(aLedger([sent]), [receiptFor(sent)], 1).refunds;
    const ledger = seeing(
      aLedger([answered(early, receiptFor(sent), at(2))]),
      [receiptFor(sent)],
      3,
    );

    expect(allRefunds(ledger)).toMatchObject([{ id: 're_1', status: 'succeeded' }]);
  });

  it('takes back a success, and an older one does not restore it', () => {
    const failed = seeing(aLedger([paid]), [receiptFor(sent, { status: 'failed' })], 20);

    expect(statusOf(failed.refunds[0])).toBe('failed');
    expect(seeing(failed, [receiptFor(sent)], 10)).toEqual(failed);
  });

  it('counts a second refund for one leg as money gone, and calls a person', () => {
    const ledger = seeing(aLedger([paid]), [receiptFor(sent, { id: 're_2' }), receiptFor(sent)], 9);

    expect(ledger.refunds[0].legs[0].uncertainty).toBe('paid_twice');
    expect(allRefunds(ledger).map(({ id }) => id)).toEqual(['re_1', 're_2']);
  });
});

describe('after a restore', () => {
  it('a refund that bears our id is adopted with its ticket and lines', () => {
    const ledger = seeing(aLedger(), [receiptFor(sent)], 9);

    expect(ledger.refunds).toMatchObject([
      {
        id: sent.id,
        caseId: sent.caseId,
        ticketId: 'ticket-1',
        lines: [{ lineId: 'l1', quantity: 1 }],
        legs: [{ id: sent.legs[0].id, status: 'succeeded', sends: 0 }],
      },
    ]);
    expect(announced(aLedger(), ledger)).toEqual(['refund.adopted', 'refund.succeeded']);
  });

  it.each([
    ['reserved', (refund) => refund],
    ['returned', (refund) => returned(refund, 'paused')],
  ])('a refund that the ledger has as %s follows the provider', (_, asRestored) => {
    const ledger = aLedger([asRestored(reserved(sent.authorisation))]);
    expect(statusOf(seeing(ledger, [receiptFor(sent)], 9).refunds[0])).toBe('succeeded');
  });

  it('the other leg of an adopted refund is looked for, and never sent', () => {
    const split = committed(reserved({ payments: splitTender }));
    const reading = aReading({ id: 'pi_2', refunds: [receiptFor(split, {}, 1)] });
    const [adopted] = observe(aLedger(), [reading], at(9)).refunds;

    expect(lookedUp(adopted, [], at(10)).legs).toMatchObject([
      { paymentId: 'pi_1', amountMinor: 2000, status: 'unresolved', sends: 0 },
      { paymentId: 'pi_2', status: 'succeeded' },
    ]);
  });

  it.each([{ shopId: 'outlet' }, { orderId: 'ORD999' }])('a mark of %j is not ours', (changes) => {
    const foreign = receiptFor(committed(reserved(changes)));
    const ledger = seeing(aLedger(), [foreign], 9);

    expect(ledger.refunds).toEqual([]);
    expect(allRefunds(ledger)).toMatchObject([{ id: 're_1', amountMinor: 3000 }]);
  });
});

describe('what is announced', () => {
  const unsent = reserved(sent.authorisation);

  it.each([
    ['a reservation', [], unsent, ['advance-refund', 'refund.reserved']],
    ['a return', [unsent], returned(unsent, 'paused'), ['timer cleared', 'refund.returned']],
    ['a first send', [unsent], sent, ['provider.sending', 'advance-refund']],
    ['a receipt', [sent], paid, ['provider.called', 'timer cleared', 'refund.succeeded']],
    [
      'a lost answer',
      [sent],
      answered(sent, noAnswer, at(1)),
      ['provider.called', 'advance-refund', 'refund.in_doubt'],
    ],
    ['no change', [paid], paid, []],
  ])('for %s', (_, before, after, names) => {
    expect(announced(aLedger(before), aLedger([after]))).toEqual(names);
  });

  it('for a refund by hand, once', () => {
    const first = seeing(aLedger(), [byHand()], 5);
    expect(announced(aLedger(), first)).toEqual(['payment.changed_outside']);
    expect(announced(first, seeing(first, [byHand()], 6))).toEqual([]);
  });

  it('has a higher version than before, even if the clock has gone back', () => {
    const version = Date.parse(at(999).now);
    const after = aLedger([{ ...paid, version }]);
    expect(announce(aLedger([sent]), after, at(1).now).ledger.refunds[0].version).toBe(version + 1);
  });
});
