import type { Quote } from '@makegood/contracts';
import { allocate, smaller, sum } from './allocation.js';
import { remainingQuantities, repaidSoFar } from './earlier-refunds.js';
import { worthOf, worthOfUnits } from './order-worth.js';
import { balancesOf, totalCaptured } from './payment-balances.js';
import type { PricedOrder } from './priced-order.js';
import { stepOf } from './quote-result.js';

/** An amount, and the tax that it contains. */
interface Taxed {
  gross: bigint;
  tax: bigint;
}

/** To the nearest minor unit. It is never more than the tax, nor than the part. */
function taxWithin({ gross, tax }: Taxed, part: bigint): bigint {
  if (gross === 0n) return 0n;
  return (2n * smaller(tax, gross) * smaller(part, gross) + gross) / (2n * gross);
}

/** The difference of two running totals, so that the parts add up however they are cut. */
function nextPart(whole: Taxed, repaid: bigint, gross: bigint): Taxed {
  return { gross, tax: taxWithin(whole, repaid + gross) - taxWithin(whole, repaid) };
}

/** The tax in a part of an amount, as when a provider paid less than it was asked to. */
export function taxOfPart(
  whole: { amountMinor: number; taxMinor: number },
  partMinor: number,
): number {
  const taxed = { gross: BigInt(whole.amountMinor), tax: BigInt(whole.taxMinor) };
  return Number(taxWithin(taxed, BigInt(partMinor)));
}

/**
 * The tax that a quote gives back, by payment. `order` is as it stood when the quote was made.
 * Where a fee, a cap or a reviewer leaves less than the units are worth, their tax shrinks with it.
 */
export function taxOfQuote(
  order: PricedOrder,
  quote: Quote,
  stepMinor?: number,
): Map<string, number> {
  const step = stepOf(stepMinor);
  const worth = worthOf(order, totalCaptured(balancesOf(order, step).regular), step);
  const remaining = remainingQuantities(order);
  const quantities = new Map(quote.lines.map(({ lineId, quantity }) => [lineId, quantity]));

  const lines = worth.lines.map((paid) => {
    const { id, quantity: ordered, taxMinor } = paid.line;
    const refunded = ordered - (remaining.get(id) ?? 0);
    return nextPart(
      { gross: paid.worth, tax: BigInt(taxMinor) },
      worthOfUnits(paid, 0, refunded, step),
      worthOfUnits(paid, refunded, quantities.get(id) ?? 0, step),
    );
  });
  const goods = {
    gross: sum(lines.map(({ gross }) => gross)),
    tax: sum(lines.map(({ tax }) => tax)),
  };
  const shipping = nextPart(
    { gross: worth.shipping.worth, tax: BigInt(order.shipping?.taxMinor ?? 0) },
    repaidSoFar(order, worth, step).shipping,
    BigInt(quote.shippingMinor),
  );

  const tax = shipping.tax + taxWithin(goods, BigInt(quote.amountMinor) - shipping.gross);
  const shares = allocate(tax, quote.payments, ({ amountMinor }) => BigInt(amountMinor));
  return new Map(shares.map(([{ id }, share]) => [id, Number(share)]));
}
