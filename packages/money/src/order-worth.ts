import type { LineFacts } from '@makegood/contracts';
import { allocate, less, roundDown, smaller, sum } from './allocation.js';
import type { PricedOrder } from './priced-order.js';

/** What was paid for a whole line, and how that comes about. */
export interface LineWorth {
  line: LineFacts;
  price: bigint;
  ownDiscount: bigint;
  orderDiscount: bigint;
  addedTax: bigint;
  /** The sum of the above. */
  exact: bigint;
  /** The same after rounding, which makes the order's parts add up to what was paid. */
  worth: bigint;
}

export interface OrderWorth {
  lines: LineWorth[];
  shipping: { price: bigint; addedTax: bigint; exact: bigint; worth: bigint };
}

/** `worthOf` fills in each `worth`. Fields are spelt out, since a spread here slows every backtest. */
function priceLines(order: PricedOrder): LineWorth[] {
  const priced = order.lines.map((line) => {
    const price = BigInt(line.unitPriceMinor) * BigInt(line.quantity);
    const ownDiscount = smaller(BigInt(line.discountMinor), price);
    return { line, price, ownDiscount, net: price - ownDiscount };
  });
  const discount = smaller(BigInt(order.discountMinor), sum(priced.map(({ net }) => net)));

  return allocate(discount, priced, ({ net }) => net).map(([part, orderDiscount]) => {
    const { line, price, ownDiscount, net } = part;
    const addedTax = order.taxIncluded ? 0n : BigInt(line.taxMinor);
    const exact = net - orderDiscount + addedTax;
    return { line, price, ownDiscount, orderDiscount, addedTax, exact, worth: 0n };
  });
}

function priceShipping(order: PricedOrder): OrderWorth['shipping'] {
  const price = BigInt(order.shipping?.amountMinor ?? 0);
  const addedTax = order.taxIncluded ? 0n : BigInt(order.shipping?.taxMinor ?? 0);
  return { price, addedTax, exact: price + addedTax, worth: 0n };
}

/** What the lines and the shipping come to, before any rounding. */
export function orderTotal(order: PricedOrder): bigint {
  return sum(priceLines(order).map(({ exact }) => exact)) + priceShipping(order).exact;
}

/** How far a shop's own rounding can take a sum: a minor unit a line, then up to a whole step. */
export function roundingAllowance(lineCount: number, step: bigint): bigint {
  return BigInt(lineCount) + step - 1n;
}

/** `captured` is what the customer paid for the order. Every worth is a multiple of `step`. */
export function worthOf(order: PricedOrder, captured: bigint, step: bigint): OrderWorth {
  const lines = priceLines(order);
  const shipping = priceShipping(order);
  const parts = [...lines, shipping];

  // Where the shop rounded its charge up, a full refund still has to equal that charge.
  const total = sum(parts.map(({ exact }) => exact));
  const roundedUp = less(captured, total);
  const paid = roundedUp <= roundingAllowance(lines.length, step) ? total + roundedUp : total;

  for (const [part, share] of allocate(paid, parts, ({ exact }) => exact, step)) part.worth = share;
  return { lines, shipping };
}

/**
 * The worth of `quantity` more units once `refunded` units have come back. It is the difference of
 * two running totals, so the units add up to the line however they are grouped.
 */
export function worthOfUnits(
  { line, worth }: LineWorth,
  refunded: number,
  quantity: number,
  step: bigint,
): bigint {
  const worthOfFirst = (units: number): bigint =>
    roundDown((worth * BigInt(Math.min(units, line.quantity))) / BigInt(line.quantity), step);
  return worthOfFirst(refunded + quantity) - worthOfFirst(refunded);
}
