import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { ToldCase } from '../../test/told-case.js';
import { caseEntries } from './case-entries.js';

const day = (number: number) => `2025-11-${String(number).padStart(2, '0')}T12:00:00.000Z`;
const split = {
  payments: [
    { id: 'pi_1', capturedMinor: 9000 },
    { id: 'gift', method: 'gift', capturedMinor: 3000 },
  ],
};

/** What stands at the end of that day. It must be the same in any order of arrival. */
function booksOn(number: number, { events }: ToldCase) {
  const entries = caseEntries(events);
  const arrivals = fc.shuffledSubarray(events, { minLength: events.length });
  for (const arrival of fc.sample(arrivals, { seed: 31, numRuns: 10 })) {
    expect(caseEntries(arrival)).toEqual(entries);
  }
  return entries.filter(({ at, until }) => at <= day(number) && (!until || until > day(number)));
}

function linesOn(number: number, told: ToldCase): string[] {
  return booksOn(number, told).map(({ kind, status, paymentId, amountMinor, taxMinor, notes }) =>
    [kind, status, paymentId, amountMinor, taxMinor ?? '?', ...notes].join(' '),
  );
}

it('owes a refund from its approval until the provider confirms it', () => {
  const told = new ToldCase().decided(day(1)).authorised(day(2)).reported(day(3), 'in_doubt');
  told.reported(day(4), 'pending').reported(day(5), 'succeeded').reported(day(6), 'succeeded');

  expect([1, 2, 3, 4, 5, 6].map((number) => linesOn(number, told))).toEqual([
    [],
    ['unpaid authorised pi_1 12000 2000'],
    ['unpaid in_doubt pi_1 12000 2000'],
    ['unpaid pending pi_1 12000 2000'],
    ['refund succeeded pi_1 12000 2000'],
    ['refund succeeded pi_1 12000 2000'],
  ]);
});

it('reverses only the payment that fails later', () => {
  const told = new ToldCase('pottery', split).approved(day(1));
  told.reported(day(2), 'succeeded', 'succeeded').reported(day(9), 'succeeded', 'failed');

  const paid = ['refund succeeded pi_1 9000 1500', 'refund succeeded gift 3000 500'];
  expect(linesOn(8, told)).toEqual(paid);
  expect(linesOn(9, told)).toEqual([
    ...paid,
    'reversal failed gift -3000 -500',
    'failed failed gift 3000 500',
  ]);
});

it('books what a provider paid, and the rest as failed, once a person has settled it', () => {
  const told = new ToldCase()
    .approved(day(1))
    .reported(day(2), 'unresolved')
    .reported(day(3), 9000);
  expect(linesOn(2, told)).toEqual(['unpaid unresolved pi_1 12000 2000']);
  expect(linesOn(3, told)).toEqual([
    'refund succeeded pi_1 9000 1500',
    'failed partly_paid pi_1 3000 500',
  ]);
});

it('keeps a paid refund booked while it is only doubted', () => {
  const told = new ToldCase().approved(day(1)).reported(day(2), 'succeeded');
  told.reported(day(3), 'unresolved').reported(day(4), 'succeeded');
  for (const number of [3, 4]) {
    expect(linesOn(number, told)).toEqual(['refund succeeded pi_1 12000 2000']);
  }
});

it('owes a held refund once, however often it is returned and signed again', () => {
  const told = new ToldCase().approved(day(1)).tell('refund.held', day(2), { brake: 'paused' });
  told.newRound(day(3), 'brake_lifted').approved(day(4)).reported(day(5), 'succeeded');

  expect([2, 3, 4, 5].map((number) => linesOn(number, told))).toEqual([
    ['unpaid held pi_1 12000 2000 paused'],
    ['unpaid checking_again pi_1 12000 2000 brake_lifted'],
    ['unpaid authorised pi_1 12000 2000'],
    ['refund succeeded pi_1 12000 2000'],
  ]);
});

it.each(['refund.withdrawn', 'refund.denied', 'refund.waiting', 'refund.shadowed'] as const)(
  'owes nothing on a returned or cancelled authorisation after %s',
  (ending) => {
    const told = new ToldCase().approved(day(1)).tell(ending, day(2));
    expect([linesOn(1, told).length, linesOn(2, told).length]).toEqual([1, 0]);
  },
);

it('leaves to a person what can never be paid from here', () => {
  const told = new ToldCase().approved(day(1));
  told.tell('refund.escalated', day(2), { cause: 'above_daily_cap' });
  expect(linesOn(2, told)).toEqual(['failed handed_over pi_1 12000 2000 above_daily_cap']);
});

it.each([
  (told: ToldCase) => told.tell('refund.held', day(3), { brake: 'publication_held' }),
  (told: ToldCase) => told.newRound(day(3), 'stale_facts'),
])("owes the reviewers' amount before it is signed (%#)", (stall) => {
  const told = new ToldCase().decided(day(1)).reviewed(day(2), 'ana', 6000).reviewed(day(3), 'ben');
  expect(booksOn(3, stall(told))).toMatchObject([
    {
      kind: 'unpaid',
      amountMinor: 6000,
      taxMinor: 1000,
      approvers: ['ana', 'ben'],
      refundId: null,
    },
  ]);
});

it('says why an amount is less than the price', () => {
  const refunds = [{ id: 're_0', paymentId: 'pi_1', amountMinor: 3000, status: 'succeeded' }];
  const told = new ToldCase('pottery', { refunds }, 10).decided(day(1));
  told.reviewed(day(2), 'ana', 600).authorised(day(2), ['ana']);
  expect(linesOn(2, told)).toEqual([
    'unpaid authorised pi_1 600 100 restocking_fee capped reduced',
  ]);
});

it('makes up no tax or approver for an adopted refund, then or later', () => {
  const told = new ToldCase().adopted(day(1)).reported(day(1), 'succeeded');
  const booked = booksOn(1, told);
  expect(booked).toMatchObject([
    { kind: 'refund', amountMinor: 12_000, taxMinor: null, approvers: null, notes: ['adopted'] },
  ]);
  expect(booksOn(3, told.approved(day(2)).reported(day(3), 'succeeded'))).toEqual(booked);
});

it('knows the tax of an adopted refund whose decision survived', () => {
  const told = new ToldCase().decided(day(1)).adopted(day(2)).reported(day(2), 6000);
  expect(linesOn(2, told)).toEqual(['refund succeeded pi_1 6000 1000 adopted']);
});

it("is not misled by an executor's clock that is behind", () => {
  const told = new ToldCase().approved(day(3), ['ana']).reported(day(2), 'succeeded');
  expect(booksOn(4, told)).toMatchObject([{ kind: 'refund', taxMinor: 2000, approvers: ['ana'] }]);
});
