import { describe, expect, it } from '@jest/globals';
import { initialControls } from '@makegood/contracts';
import {
  aLedger,
  anAuthorisation,
  answered,
  aReading,
  at,
  byHand,
  committed,
  exhausted,
  receiptFor,
  reserved,
  splitTender,
} from '../../test/ledger-fixtures.js';
import { retired, returned, statusOf } from './refund.js';
import { reserve } from './reservation.js';

const outcome = (ledger, changes = {}) =>
  statusOf(reserve(ledger, anAuthorisation(changes), at(1).now));
const knowing = (refund) => ({ knownRefunds: refund.legs.map(({ id }) => id) });
const allMugs = [{ lineId: 'l1', quantity: 3, orderedQuantity: 3 }];
const disputed = (...statuses) =>
  aLedger(
    [],
    [
      aReading({
        disputes: statuses.map((status) => ({ paymentId: 'pi_1', amountMinor: 4000, status })),
      }),
    ],
  );

describe('reserving', () => {
  it('makes a leg, with a key of its own, for each payment that gets money back', () => {
    const payments = [...splitTender, { id: 'pi_3', amountMinor: 0, capturedMinor: 500 }];
    const { legs } = reserved({ payments });

    expect(legs.map(({ paymentId }) => paymentId)).toEqual(['pi_1', 'pi_2']);
    expect(legs[0].idempotencyKey).not.toBe(legs[1].idempotencyKey);
  });

  it('arrives at the same key for the same refund, and another for the next', () => {
    const first = reserved();
    const key = (refund) => refund.legs[0].idempotencyKey;

    expect(key(reserved({ refundId: first.id }))).toBe(key(first));
    expect(key(reserved())).not.toBe(key(first));
  });

  it('returns what did not know of a reservation, and takes what did', () => {
    const rival = reserved();
    expect(outcome(aLedger([rival]))).toBe('returned');
    expect(outcome(aLedger([rival]), knowing(rival))).toBe('reserved');
  });

  it.each(['succeeded', 'pending'])('returns what did not know of a %s hand refund', (status) => {
    const ledger = aLedger([], [aReading({ refunds: [byHand({ status })] })]);
    expect(outcome(ledger)).toBe('returned');
    expect(outcome(ledger, { knownRefunds: ['re_hand'] })).toBe('reserved');
  });

  it('never takes more units than were ordered, whatever the authorisation knew', () => {
    const rival = reserved({ lines: allMugs });
    expect(outcome(aLedger([rival]), knowing(rival))).toBe('returned');
  });

  it('refuses the second of two refunds of 30 from a payment of 50', () => {
    const payments = [{ id: 'pi_1', amountMinor: 3000, capturedMinor: 5000 }];
    const rival = reserved({ payments });
    expect(outcome(aLedger([rival]), { payments, ...knowing(rival) })).toBe('returned');
  });

  it('allows a request one live authorisation', () => {
    const first = reserved();
    const again = { caseId: first.caseId, round: 2, ...knowing(first) };
    expect(outcome(aLedger([first]), again)).toBe('returned');
    expect(outcome(aLedger([returned(first, 'paused')]), again)).toBe('reserved');
  });

  it('frees the units of a failed refund, but not of one unresolved or partly paid', () => {
    const refusal = { kind: 'refused', code: 'charge_not_refundable' };
    const failed = answered(committed(reserved({ lines: allMugs })), refusal, at(1));
    const unresolved = exhausted(reserved({ lines: allMugs }));
    const split = committed(reserved({ lines: allMugs, payments: splitTender }));
    const oneLegPaid = answered(split, receiptFor(split), at(1));
    const partlyPaid = answered(oneLegPaid, refusal, at(1), { index: 1 });

    expect(outcome(aLedger([failed]))).toBe('reserved');
    expect(outcome(aLedger([unresolved]), knowing(unresolved))).toBe('returned');
    expect(outcome(aLedger([partlyPaid]), knowing(partlyPaid))).toBe('returned');
  });

  it.each([
    [['open'], ['pi_1/open/4000'], 'returned'],
    [['won'], [], 'reserved'],
    [['lost'], [], 'returned'],
    [['lost'], ['pi_1/lost/4000'], 'reserved'],
    [['lost', 'lost'], ['pi_1/lost/4000'], 'returned'],
    [['lost', 'lost'], ['pi_1/lost/4000', 'pi_1/lost/4000'], 'returned'],
  ])('with disputes %j, of which it knew %j, is %s', (statuses, knownDisputes, status) => {
    expect(outcome(disputed(...statuses), { knownDisputes })).toBe(status);
  });
});

describe('committing', () => {
  const controls = (changes) => ({ controls: { ...initialControls, ...changes } });
  const cap = (capMinor, usedMinor) => ({ dailyCap: { capMinor, usedMinor } });

  it('stores the request and puts each leg in doubt, with a time to look again', () => {
    const refund = committed(reserved({ payments: splitTender }));

    expect(refund.committedAt).toBe(at(0).now);
    for (const leg of refund.legs) {
      expect(leg).toMatchObject({ status: 'in_doubt', sends: 1, nextLookAt: at(21).now });
      expect(JSON.parse(leg.request)).toMatchObject({
        amountMinor: leg.amountMinor,
        mark: { legId: leg.id, ticketId: 'ticket-1', lines: [{ lineId: 'l1', quantity: 1 }] },
      });
    }
  });

  it.each([
    ['shadow_mode', null, controls({ mode: 'shadow', paymentsPaused: true })],
    ['paused', null, controls({ paymentsPaused: true })],
    ['publication_held', null, controls({ heldPublications: [2, 7] })],
    ['expired', null, { clock: at(300) }],
    ['amount_not_payable', null, { provider: { stepMinor: () => 7 } }],
    ['daily_cap', '2026-12-02T00:00:00.000Z', cap(5000, 2001)],
    ['daily_cap', null, cap(2999, 0)],
  ])('returns it unsent as %s, to retry at %s', (cause, retryAt, circumstances) => {
    expect(committed(reserved(), circumstances)).toMatchObject({
      retirement: { as: 'returned', cause, retryAt },
      committedAt: null,
      legs: [{ status: 'released', sends: 0 }],
    });
  });

  it('may use up the cap exactly', () => {
    expect(statusOf(committed(reserved(), cap(5000, 2000)))).toBe('in_doubt');
  });

  it.each([
    ['captured less', { capturedMinor: 9999 }],
    ['has another currency', { currency: 'EUR' }],
    ['has no such payment', { found: false, currency: null, capturedMinor: 0 }],
    ['has a refund by hand', { refunds: [byHand({ amountMinor: 1 })] }],
    ['has a dispute', { disputes: [{ paymentId: 'pi_1', amountMinor: 1, status: 'open' }] }],
  ])('returns it when the provider %s', (_, changes) => {
    const { retirement } = committed(reserved(), {}, [aReading(changes)]);
    expect(retirement).toMatchObject({ cause: 'facts_changed' });
  });

  it('cannot be undone', () => {
    expect(() => retired(committed(), { as: 'cancelled' })).toThrow('cannot be retired');
  });
});
