// Stripe's currency exceptions. They are written here apart from the executor's own table, so that
// a mistake in either shows up as a wrong amount in tests.

/** ISO 4217 gives these no decimals, and Stripe two that must be 00. */
const sentTimesHundred = new Set(['ISK', 'UGX']);
/** ISO 4217 gives this two decimals, and Stripe none. */
const sentInWholeUnits = new Set(['MGA']);
const threeDecimals = new Set(['BHD', 'JOD', 'KWD', 'OMR', 'TND']);

export function toWire(amountMinor: number, currency: string): number {
  if (sentTimesHundred.has(currency)) return amountMinor * 100;
  return sentInWholeUnits.has(currency) ? amountMinor / 100 : amountMinor;
}

/** Gives a fraction for an amount that the currency cannot have. */
export function fromWire(amount: number, currency: string): number {
  if (sentTimesHundred.has(currency)) return amount / 100;
  return sentInWholeUnits.has(currency) ? amount * 100 : amount;
}

/** A refund must be a multiple of this many minor units. */
export function stepMinor(currency: string): number {
  if (sentInWholeUnits.has(currency)) return 100;
  return threeDecimals.has(currency) ? 10 : 1;
}
