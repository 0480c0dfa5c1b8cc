import { describe, expect, it } from '@jest/globals';
import { orderSchema } from '@makegood/contracts';
import { mergeFacts } from './merge-facts.js';

const payment = { id: 'pi_1', found: true, capturedMinor: 5000, currency: 'USD' };
const refund = { id: 're_1', paymentId: 'pi_1', amountMinor: 2500, status: 'succeeded' };
const dispute = { paymentId: 'pi_1', amountMinor: 900, status: 'open' };
const lines = [{ lineId: 'l1', quantity: 1 }];

function merged(atShop: object, known: object = {}) {
  const order = orderSchema.parse({
    id: 'ORD123',
    customer: { id: 'c1', email: 'pat@example.com' },
    currency: 'USD',
    status: 'delivered',
    placedAt: '2026-12-01T10:00:00Z',
    lines: [{ id: 'l1', name: 'Stoneware mug', quantity: 2, unitPriceMinor: 2500 }],
    payments: [{ id: 'pi_1', method: 'card', capturedMinor: 5000 }],
    ...atShop,
  });
  const usual = {
    providerChecked: true,
    stepMinor: 1,
    payments: [payment],
    refunds: [],
    disputes: [],
  };
  return mergeFacts(order, { ...usual, ...known });
}

describe('mergeFacts', () => {
  it('leaves out names and addresses', () => {
    expect(JSON.stringify(merged({}))).not.toMatch(/Stoneware|pat@/);
  });

  it("counts a refund that both know once, with the shop's lines", () => {
    const facts = merged({ refunds: [{ ...refund, lines }] }, { refunds: [refund] });
    expect(facts).toMatchObject({ order: { refunds: [{ ...refund, lines }] }, disagreements: [] });
  });

  it('adds a refund that never reached the shop', () => {
    expect(merged({}, { refunds: [refund] })).toMatchObject({
      order: { refunds: [refund] },
      disagreements: [],
    });
  });

  it.each([
    ['missing at the provider', [], 2500],
    ['smaller there', [{ ...refund, amountMinor: 100 }], 2500],
    ['larger there', [{ ...refund, amountMinor: 3000 }], 3000],
    ['failed there', [{ ...refund, status: 'failed' }], 2500],
  ])('reports a refund that is %s, and keeps the larger amount', (_, refunds, amountMinor) => {
    expect(merged({ refunds: [refund] }, { refunds })).toMatchObject({
      order: { refunds: [{ amountMinor }] },
      disagreements: [{ about: 'refund', id: 're_1' }],
    });
  });

  it.each([
    ['payment_missing', { found: false, capturedMinor: 0 }, 0],
    ['currency', { currency: 'EUR' }, 5000],
    ['captured_amount', { capturedMinor: 4000 }, 4000],
    ['captured_amount', { capturedMinor: 6000 }, 5000],
  ])('reports %s, and keeps the smaller capture', (about, read, capturedMinor) => {
    expect(merged({}, { payments: [{ ...payment, ...read }] })).toMatchObject({
      order: { payments: [{ capturedMinor }] },
      disagreements: [{ about }],
    });
  });

  it("matches disputes one to one, and takes the provider's status", () => {
    const facts = merged(
      { disputes: [dispute, dispute] },
      { disputes: [{ ...dispute, status: 'won' }] },
    );
    expect(facts.order.disputes.map(({ status }) => status)).toEqual(['won', 'open']);
  });
});
