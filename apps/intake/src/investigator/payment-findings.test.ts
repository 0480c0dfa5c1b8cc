import { expect, it } from '@jest/globals';
import { paymentFindings } from './payment-findings.js';

function stanceOn(charges: [amountMinor: number, day: number][]) {
  const payments = charges.map(([capturedMinor, day], index) => ({
    transactionId: `pi_${index}`,
    chargedAt: new Date(Date.UTC(2026, 10, day)).toISOString(),
    currency: 'USD',
    capturedMinor,
    refundableMinor: capturedMinor,
  }));
  const quote = { currency: 'USD', payments: [{ id: 'pi_0', amountMinor: charges[0]![0] }] };
  return paymentFindings(
    { claims: { reason: 'duplicate_charge' }, decision: { quote } },
    { payments },
  )[0]!.stance;
}

it('takes a charge for a duplicate only when those beside it pay the same bill', () => {
  expect(
    stanceOn([
      [1900, 31],
      [1900, 1],
      [500, 31],
    ]),
  ).toBe('leaves_open');
  expect(
    stanceOn([
      [1900, 31],
      [1400, 31],
      [500, 31],
    ]),
  ).toBe('supports');
});
