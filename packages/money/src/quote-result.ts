import type { Quote } from '@makegood/contracts';
import type { PricedOrder } from './priced-order.js';

export type RefusalCode =
  | 'open_dispute'
  | 'unknown_line'
  /** Every unit of a requested line, or of the order, has a refund or a reservation. */
  | 'already_refunded'
  /** More units were asked for than are left. */
  | 'too_many_units'
  /** What was asked for is worth nothing. */
  | 'nothing_to_refund'
  /** Refunds and lost disputes have used up the payments, or nothing was captured. */
  | 'nothing_left'
  | 'no_duplicate_charge'
  | 'amount_too_large';

export interface Refusal {
  code: RefusalCode;
  /** A sentence for staff, made of ids and numbers. */
  message: string;
}

export type QuoteResult = { ok: true; quote: Quote } | { ok: false; refusal: Refusal };

export function refuse(code: RefusalCode, message: string): { ok: false; refusal: Refusal } {
  return { ok: false, refusal: { code, message } };
}

export function refuseDuringDispute(order: PricedOrder): QuoteResult | null {
  const dispute = order.disputes.find(({ status }) => status === 'open');
  if (!dispute) return null;
  return refuse('open_dispute', `Payment ${dispute.paymentId} has an open dispute.`);
}

export function refuseIfTooLarge(amount: bigint): QuoteResult | null {
  if (amount <= Number.MAX_SAFE_INTEGER) return null;
  return refuse('amount_too_large', `The amount is above ${Number.MAX_SAFE_INTEGER} minor units.`);
}

export function stepOf(stepMinor = 1): bigint {
  if (Number.isSafeInteger(stepMinor) && stepMinor > 0) return BigInt(stepMinor);
  throw new RangeError(`stepMinor must be a whole number above 0, not ${stepMinor}.`);
}
