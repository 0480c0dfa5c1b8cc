import { countsAsRefunded, type Item } from '@makegood/contracts';
import { less, smaller, sum } from './allocation.js';
import { roundingAllowance, worthOfUnits, type OrderWorth } from './order-worth.js';
import type { PricedOrder } from './priced-order.js';

interface WholeRefund {
  amount: bigint;
  quantities: Map<string, number>;
  shippingMinor: number | undefined;
}

/** A line that is named twice counts with both quantities. */
export function quantitiesByLine(items: Item[]): Map<string, number> {
  const quantities = new Map<string, number>();
  for (const { lineId, quantity } of items) {
    quantities.set(lineId, (quantities.get(lineId) ?? 0) + quantity);
  }
  return quantities;
}

/**
 * Joins the legs of each refund, which all repeat its lines. One leg that has not failed keeps the
 * lines taken: to free them would let a second refund pay that leg's share again.
 */
function wholeRefunds(order: PricedOrder): WholeRefund[] {
  const refunds = new Map<string | number, WholeRefund>();
  for (const [position, leg] of order.refunds.filter(countsAsRefunded).entries()) {
    const key = leg.refundId ?? position;
    const known = refunds.get(key);
    refunds.set(key, {
      amount: (known?.amount ?? 0n) + BigInt(leg.amountMinor),
      quantities: known?.quantities.size ? known.quantities : quantitiesByLine(leg.lines ?? []),
      shippingMinor: known?.shippingMinor ?? leg.shippingMinor,
    });
  }
  return [...refunds.values()];
}

/** For every line of the order, the units that no refund or reservation has taken. */
export function remainingQuantities(order: PricedOrder): Map<string, number> {
  const remaining = new Map(order.lines.map(({ id, quantity }) => [id, quantity]));
  for (const { quantities } of wholeRefunds(order)) {
    for (const [lineId, quantity] of quantities) {
      const left = remaining.get(lineId);
      if (left !== undefined) remaining.set(lineId, Math.max(0, left - quantity));
    }
  }
  return remaining;
}

export interface Repaid {
  /** The least that earlier refunds can have paid for each line. */
  lines: Map<string, bigint>;
  shipping: bigint;
}

/** Works out what the earlier refunds' money was for. A refund that names nothing is left out. */
export function repaidSoFar(order: PricedOrder, worth: OrderWorth, step: bigint): Repaid {
  const linesById = new Map(worth.lines.map((line) => [line.line.id, line]));
  const unitsTaken = new Map<string, number>();
  const repaid: Repaid = { lines: new Map(), shipping: 0n };

  for (const { amount, quantities, shippingMinor } of wholeRefunds(order)) {
    const named = [...quantities].flatMap(([lineId, quantity]) => {
      const line = linesById.get(lineId);
      if (!line) return [];
      const taken = unitsTaken.get(lineId) ?? 0;
      unitsTaken.set(lineId, taken + quantity);
      const due = worthOfUnits(line, taken, quantity, step);
      return { lineId, due, least: worthOfUnits(line, 0, quantity, step) };
    });

    // Shops seldom say that a refund included shipping. It shows as money beyond the lines' worth.
    const surplus = named.length > 0 ? less(amount, sum(named.map(({ due }) => due))) : 0n;
    const implied = surplus > roundingAllowance(named.length, step) ? surplus : 0n;
    const shipping = smaller(
      shippingMinor === undefined ? implied : BigInt(shippingMinor),
      worth.shipping.worth - repaid.shipping,
    );
    repaid.shipping += shipping;

    for (const { lineId, least } of named) {
      const paid = quantities.size === 1 ? less(amount, shipping) : least;
      repaid.lines.set(lineId, (repaid.lines.get(lineId) ?? 0n) + paid);
    }
  }
  return repaid;
}
