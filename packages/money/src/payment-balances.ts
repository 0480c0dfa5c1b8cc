import { countsAsRefunded } from '@makegood/contracts';
import { less, roundDown, sum } from './allocation.js';
import { orderTotal, roundingAllowance } from './order-worth.js';
import type { PricedOrder } from './priced-order.js';

export interface PaymentBalance {
  id: string;
  method: string;
  captured: bigint;
  refunded: bigint;
  lostInDisputes: bigint;
  /** What can still be refunded, in whole steps. */
  left: bigint;
  hasRefundedLines: boolean;
}

export interface Balances {
  /** The payments that paid for the order. */
  regular: PaymentBalance[];
  /** Duplicate charges. Only a duplicate-charge refund draws on them. */
  extra: PaymentBalance[];
  /** Refunded, or lost in disputes, on payments that the order does not list. */
  unplaced: bigint;
}

function totalOf(entries: { amountMinor: number }[]): bigint {
  return sum(entries.map(({ amountMinor }) => BigInt(amountMinor)));
}

export function totalCaptured(payments: PaymentBalance[]): bigint {
  return sum(payments.map(({ captured }) => captured));
}

/** Of two equal charges, the extra one is the one that has gone back, else one that no line used. */
function likelihoodOfBeingExtra(payment: PaymentBalance): number {
  if (payment.hasRefundedLines) return 0;
  return payment.left === 0n ? 2 : 1;
}

/** A payment is extra when it repeats a charge, and the order is paid in full without it. */
function findExtra(order: PricedOrder, payments: PaymentBalance[], step: bigint): PaymentBalance[] {
  if (payments.length < 2) return [];
  const total = orderTotal(order);
  const allowance = roundingAllowance(order.lines.length, step);
  const kept = new Set(payments.filter(({ captured }) => captured > 0n));

  const repeatsCharge = (payment: PaymentBalance): boolean =>
    payment.captured === total ||
    [...kept].some(
      (other) =>
        other !== payment && other.captured === payment.captured && other.method === payment.method,
    );

  const candidates = [...kept]
    .toReversed()
    .toSorted((a, b) => likelihoodOfBeingExtra(b) - likelihoodOfBeingExtra(a));
  const extra: PaymentBalance[] = [];
  let captured = totalCaptured(payments);
  for (const payment of candidates) {
    const without = captured - payment.captured;
    // The allowance must never excuse a whole payment, however small.
    const shortfall = less(total, without);
    const paidWithout = shortfall <= allowance && shortfall < payment.captured;
    if (paidWithout && repeatsCharge(payment)) {
      kept.delete(payment);
      extra.push(payment);
      captured = without;
    }
  }
  return extra;
}

export function balancesOf(order: PricedOrder, step: bigint): Balances {
  const refunds = order.refunds.filter(countsAsRefunded);
  const lostDisputes = order.disputes.filter(({ status }) => status === 'lost');

  const payments = order.payments.map(({ id, method, capturedMinor }): PaymentBalance => {
    const ownRefunds = refunds.filter(({ paymentId }) => paymentId === id);
    const captured = BigInt(capturedMinor);
    const refunded = totalOf(ownRefunds);
    const lostInDisputes = totalOf(lostDisputes.filter(({ paymentId }) => paymentId === id));
    const left = roundDown(less(captured, refunded + lostInDisputes), step);
    const hasRefundedLines = ownRefunds.some(({ lines = [] }) => lines.length > 0);
    return { id, method, captured, refunded, lostInDisputes, left, hasRefundedLines };
  });

  const extra = new Set(findExtra(order, payments, step));
  const placed = sum(payments.map(({ refunded, lostInDisputes }) => refunded + lostInDisputes));
  return {
    regular: payments.filter((payment) => !extra.has(payment)),
    extra: payments.filter((payment) => extra.has(payment)),
    unplaced: totalOf(refunds) + totalOf(lostDisputes) - placed,
  };
}
