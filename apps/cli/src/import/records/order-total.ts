// Exports give an order's tax and discount as single sums, and do not say what they cover.
import type { LineFacts } from '@makegood/contracts';

export interface WrittenSums {
  lines: LineFacts[];
  shipping: { amountMinor: number; taxMinor: number };
  discountMinor: number;
  /** All of the order's tax, that on shipping too. */
  taxMinor?: number;
  taxIncluded?: boolean;
  totalMinor?: number;
}

export interface SettledSums {
  lines: LineFacts[];
  discountMinor: number;
  taxIncluded: boolean;
  /** What the lines and the shipping add up to. */
  dueMinor: number;
}

function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

function netOf({ quantity, unitPriceMinor, discountMinor }: LineFacts): number {
  return Math.max(0, quantity * unitPriceMinor - discountMinor);
}

/** In proportion to the lines' worth. Shares are differences of running totals, so they add up. */
function withTaxSpread(lines: LineFacts[], taxMinor: number): LineFacts[] {
  const whole = BigInt(sum(lines.map(netOf)));
  if (whole === 0n || taxMinor <= 0) return lines;
  let running = 0n;
  return lines.map((line) => {
    const before = (running * BigInt(taxMinor)) / whole;
    running += BigInt(netOf(line));
    return { ...line, taxMinor: Number((running * BigInt(taxMinor)) / whole - before) };
  });
}

/**
 * The sums as written, unless the total shows that the prices include the tax, or that some or all
 * of the order's discount is already in the lines.
 */
export function settleSums(written: WrittenSums): SettledSums {
  const { shipping, discountMinor, totalMinor } = written;
  const lines = written.lines.some((line) => line.taxMinor > 0)
    ? written.lines
    : withTaxSpread(written.lines, (written.taxMinor ?? 0) - shipping.taxMinor);
  const net = sum(lines.map(netOf));
  const tax = sum(lines.map((line) => line.taxMinor)) + shipping.taxMinor;
  const reading = (discount: number, taxIncluded: boolean): SettledSums => ({
    lines,
    discountMinor: discount,
    taxIncluded,
    dueMinor: Math.max(0, net - discount) + shipping.amountMinor + (taxIncluded ? 0 : tax),
  });

  const beyondLines = Math.max(0, discountMinor - sum(lines.map((line) => line.discountMinor)));
  const taxWays = written.taxIncluded === undefined ? [false, true] : [written.taxIncluded];
  const fitting = [discountMinor, beyondLines, 0]
    .flatMap((discount) => taxWays.map((included) => reading(discount, included)))
    .find(({ dueMinor }) => dueMinor === totalMinor);
  return fitting ?? reading(discountMinor, written.taxIncluded ?? false);
}
