import { describe, expect, it } from '@jest/globals';
import { check, type Acknowledged, type Evidence, type ProviderRefund } from './checker.js';

function ticket(ticketId = 't1', changes: Partial<Acknowledged> = {}): Acknowledged {
  const ask = { orderId: 'ORD1', lineId: 'mug', priceMinor: 2500, currency: 'USD' };
  const caseIds = [`case-${ticketId}`];
  return { ticketId, caseIds, ...ask, withdrawn: false, disputed: false, ...changes };
}

function refund(id = 're_1', changes: Partial<ProviderRefund> = {}, by = 't1'): ProviderRefund {
  const money = { paymentId: 'pi_1', amountMinor: 2500, currency: 'USD', status: 'succeeded' };
  return { id, orderId: 'ORD1', ...money, metadata: { makegood_ticket_id: by }, ...changes };
}

function inStates(...states: string[]): Evidence['cases'] {
  return states.map((state, index) => ({ id: `case-t${index + 1}`, state, escalation: null }));
}

/** Duplicates, overpaid and lost, for one mug that was refunded well unless told otherwise. */
function counts(changes: Partial<Evidence>): number[] {
  const { duplicateRefunds, overpaid, lost } = check({
    acknowledged: [ticket()],
    cases: inStates('refunded'),
    refunds: [refund()],
    refundedByHand: [],
    replies: [
      { ticketId: 't1', text: 'Refunded as re_1.' },
      { ticketId: 't2', text: 'Refunded as re_2.' },
    ],
    ...changes,
  });
  return [duplicateRefunds.length, overpaid.length, lost.length];
}

type Example = [string, Partial<Evidence>];
const rivals = [ticket('t1'), ticket('t2')];
const unpaid = (state: string) => ({ cases: inStates(state), refunds: [] });
const half = { amountMinor: 1250 };

describe('the checker', () => {
  it.each<Example>([
    ['one refund', {}],
    [
      'a refund from two payments',
      { refunds: [refund('re_1', half), refund('re_2', { ...half, paymentId: 'pi_2' })] },
    ],
    [
      'a failed refund beside the paid one',
      { refunds: [refund('re_0', { status: 'failed' }), refund()] },
    ],
    [
      'a refund by hand',
      { refunds: [refund(), refund('re_9', { metadata: {} })], refundedByHand: ['re_9'] },
    ],
    ['a rival that was denied', { acknowledged: rivals, cases: inStates('refunded', 'denied') }],
    [
      'two lines of one order',
      {
        acknowledged: [ticket(), ticket('t2', { lineId: 'lamp' })],
        cases: inStates('refunded', 'refunded'),
        refunds: [refund(), refund('re_2', {}, 't2')],
      },
    ],
    ['a case with a person', unpaid('escalated')],
    [
      'a denial during a dispute',
      { ...unpaid('denied'), acknowledged: [ticket('t1', { disputed: true })] },
    ],
    [
      'a withdrawn request',
      { ...unpaid('answered'), acknowledged: [ticket('t1', { withdrawn: true })] },
    ],
  ])('accepts %s', (_, evidence) => expect(counts(evidence)).toEqual([0, 0, 0]));

  it.each<Example>([
    ['a resend', { refunds: [refund(), refund('re_2')] }],
    ['a resend that is pending', { refunds: [refund(), refund('re_2', { status: 'pending' })] }],
    [
      'a resend whose case is with a person',
      { cases: inStates('escalated'), refunds: [refund(), refund('re_2')] },
    ],
    [
      'a rival paid from another payment',
      {
        acknowledged: rivals,
        cases: inStates('refunded', 'refunded'),
        refunds: [refund(), refund('re_2', { paymentId: 'pi_2' }, 't2')],
      },
    ],
  ])('finds a duplicate in %s', (_, evidence) => expect(counts(evidence)).toEqual([1, 1, 0]));

  it('finds a duplicate that stays within the price', () => {
    expect(counts({ refunds: [refund('re_1', half), refund('re_2', half)] })).toEqual([1, 0, 0]);
  });

  it.each<Example>([
    ['one minor unit too many', { refunds: [refund('re_1', { amountMinor: 2501 })] }],
    ['another currency', { refunds: [refund('re_1', { currency: 'KWD' })] }],
    ['a refund that names no ticket', { refunds: [refund(), refund('re_2', { metadata: {} })] }],
    ['a refund on another order', { refunds: [refund(), refund('re_2', { orderId: 'ORD2' })] }],
  ])('counts %s as overpaid', (_, evidence) => expect(counts(evidence)).toEqual([0, 1, 0]));

  it.each<Example>([
    ['a case that does not exist', { cases: [], refunds: [] }],
    ['a case that never started', unpaid('received')],
    ['a case that is still paying', { cases: inStates('refunding') }],
    ['an approval that led nowhere', unpaid('awaiting_review')],
    ['a refund that only Makegood knows of', unpaid('refunded')],
    ['a refund that failed unnoticed', { refunds: [refund('re_1', { status: 'failed' })] }],
    ['a pending refund that is called paid', { refunds: [refund('re_1', { status: 'pending' })] }],
    ['a short refund', { refunds: [refund('re_1', { amountMinor: 2499 })] }],
    [
      'a refund that the customer was not told of',
      { replies: [{ ticketId: 't1', text: 'Wait.' }] },
    ],
    ['an escalation in silence', { ...unpaid('escalated'), replies: [] }],
    ['a denial without a ground', unpaid('denied')],
    [
      'a withdrawal that was paid',
      { cases: inStates('answered'), acknowledged: [ticket('t1', { withdrawn: true })] },
    ],
    [
      'a message that opened two cases',
      { acknowledged: [ticket('t1', { caseIds: ['case-t1', 'other'] })] },
    ],
  ])('counts %s as lost', (_, evidence) => expect(counts(evidence)).toEqual([0, 0, 1]));

  it('counts rivals that denied each other as lost', () => {
    const evidence = { acknowledged: rivals, cases: inStates('denied', 'denied'), refunds: [] };
    expect(counts(evidence)).toEqual([0, 0, 2]);
  });
});
