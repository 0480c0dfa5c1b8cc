import { minorUnitDigits } from '@makegood/money';

// ISK and UGX have no minor unit, yet Stripe counts them in hundredths, so neither is listed.
const withoutDecimals = new Set(
  'BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF'.split(' '),
);
const withThreeDecimals = new Set(['BHD', 'JOD', 'KWD', 'OMR', 'TND']);

function stripeDigits(currency: string): number {
  if (withoutDecimals.has(currency)) return 0;
  return withThreeDecimals.has(currency) ? 3 : 2;
}

function shift(amount: number, digits: number): number {
  return digits >= 0 ? amount * 10 ** digits : amount / 10 ** -digits;
}

/** Stripe wants a three-decimal amount to end in 0. */
export function stripeStepMinor(currency: string): number {
  const usableDigits = Math.min(stripeDigits(currency), 2);
  return 10 ** Math.max(0, minorUnitDigits(currency) - usableDigits);
}

export function toStripeAmount(amountMinor: number, currency: string): number {
  const amount = shift(amountMinor, stripeDigits(currency) - minorUnitDigits(currency));
  // Stripe reads a missing amount as a full refund, so nothing doubtful may get that far.
  if (!Number.isSafeInteger(amount) || amount <= 0) {
    throw new RangeError(`Stripe cannot refund ${amountMinor} minor units of ${currency}`);
  }
  return amount;
}

export function fromStripeAmount(amount: number, currency: string): number {
  return Math.round(shift(amount, minorUnitDigits(currency) - stripeDigits(currency)));
}
