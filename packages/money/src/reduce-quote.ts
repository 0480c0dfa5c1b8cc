import type { Quote } from '@makegood/contracts';
import { describeMoney } from './currency.js';

/** The same units for less money. Payments are filled in the quote's own order. */
export function reduceQuote(quote: Quote, amountMinor: number): Quote {
  if (!Number.isInteger(amountMinor) || amountMinor <= 0 || amountMinor > quote.amountMinor) {
    throw new RangeError(`${quote.amountMinor} cannot be reduced to ${amountMinor}`);
  }
  let leftMinor = amountMinor;
  const payments = quote.payments.flatMap((payment) => {
    const shareMinor = Math.min(leftMinor, payment.amountMinor);
    leftMinor -= shareMinor;
    return shareMinor > 0 ? { id: payment.id, amountMinor: shareMinor } : [];
  });

  const describe = (minor: number): string => describeMoney(minor, quote.currency);
  const shares = payments.map((share) => `${describe(share.amountMinor)} to payment ${share.id}`);
  return {
    ...quote,
    amountMinor,
    payments,
    shippingMinor: Math.min(quote.shippingMinor, amountMinor),
    arithmetic: [
      ...quote.arithmetic,
      `A reviewer reduced the refund to ${describe(amountMinor)}: ${shares.join(', ')}.`,
    ],
  };
}
