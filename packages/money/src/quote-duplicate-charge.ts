import { sum } from './allocation.js';
import { explainPayment } from './arithmetic.js';
import { describeMoney } from './currency.js';
import { orderTotal } from './order-worth.js';
import { balancesOf, totalCaptured } from './payment-balances.js';
import type { PricedOrder } from './priced-order.js';
import {
  refuse,
  refuseDuringDispute,
  refuseIfTooLarge,
  stepOf,
  type QuoteResult,
} from './quote-result.js';

/** Gives back what is left of each payment that repeats a charge. It takes no line. */
export function quoteDuplicateCharge(
  order: PricedOrder,
  options: { stepMinor?: number | undefined } = {},
): QuoteResult {
  const disputed = refuseDuringDispute(order);
  if (disputed) return disputed;

  const { currency } = order;
  const money = (minor: bigint): string => describeMoney(minor, currency);
  const { regular, extra } = balancesOf(order, stepOf(options.stepMinor));
  const captured = totalCaptured([...regular, ...extra]);
  const comparison = `The order comes to ${money(orderTotal(order))}, and ${money(captured)} was captured.`;
  if (extra.length === 0) {
    return refuse('no_duplicate_charge', `${comparison} No payment is a duplicate.`);
  }

  const unpaid = extra.filter(({ left }) => left > 0n);
  if (unpaid.length === 0) {
    const ids = extra.map(({ id }) => id).join(', ');
    return refuse('nothing_left', `The duplicate charge (${ids}) has already gone back.`);
  }

  const amount = sum(unpaid.map(({ left }) => left));
  return (
    refuseIfTooLarge(amount) ?? {
      ok: true,
      quote: {
        amountMinor: Number(amount),
        currency,
        lines: [],
        shippingMinor: 0,
        feeMinor: 0,
        payments: unpaid.map(({ id, left }) => ({ id, amountMinor: Number(left) })),
        arithmetic: [
          comparison,
          ...extra.map(({ id }) => `Payment ${id} repeats a charge; the order is paid without it.`),
          `Refund: ${money(amount)}.`,
          ...unpaid.map((payment) => explainPayment(currency, payment, payment.left)),
        ],
      },
    }
  );
}
