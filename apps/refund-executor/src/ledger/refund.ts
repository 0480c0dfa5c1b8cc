import type {
  Authorisation,
  Item,
  LegStatus,
  RefundStatus,
  RefundSummary,
  ReturnCause,
} from '@makegood/contracts';
import type { Mark } from '../provider/payment-provider.js';
import { heldMinor, type Leg } from './leg.js';

/** Why a refund ended before anything was sent. */
export type Retirement =
  { as: 'cancelled' } | { as: 'returned'; cause: ReturnCause; retryAt: string | null };

export interface Refund {
  id: string;
  shopId: string;
  caseId: string;
  ticketId: string | null;
  orderId: string;
  revision: number;
  round: number;
  version: number;
  currency: string | null;
  amountMinor: number;
  shippingMinor: number;
  /** `orderedQuantity` is null on a refund that was adopted from the provider. */
  lines: (Item & { orderedQuantity: number | null })[];
  /** Null for an adopted refund, and for a cancellation that came before its authorisation. */
  authorisation: Authorisation | null;
  retirement: Retirement | null;
  createdAt: string;
  /** When its first send was committed. From then on it cannot be returned or cancelled. */
  committedAt: string | null;
  legs: Leg[];
}

/** What the provider has confirmed as paid. */
export function paidMinor(refund: Refund): number {
  return refund.legs
    .filter(({ status }) => status === 'succeeded')
    .reduce((sum, leg) => sum + heldMinor(leg), 0);
}

export function statusOf(refund: Refund): RefundStatus {
  const has = (status: LegStatus): boolean => refund.legs.some((leg) => leg.status === status);
  if (refund.retirement) return refund.retirement.as;
  if (has('unresolved')) return 'unresolved';
  if (has('reserved')) return 'reserved';
  if (has('in_doubt')) return 'in_doubt';
  if (!has('succeeded') && !has('pending')) return 'failed';
  if (has('failed')) return 'partly_paid';
  if (has('pending')) return 'pending';
  return paidMinor(refund) < refund.amountMinor ? 'partly_paid' : 'succeeded';
}

export function summaryOf(refund: Refund): RefundSummary {
  return {
    refundId: refund.id,
    version: refund.version,
    revision: refund.revision,
    round: refund.round,
    orderId: refund.orderId,
    status: statusOf(refund),
    amountMinor: refund.amountMinor,
    paidMinor: paidMinor(refund),
    currency: refund.currency ?? 'XXX',
    legs: refund.legs.map((leg) => ({
      id: leg.id,
      paymentId: leg.paymentId,
      amountMinor: heldMinor(leg),
      status: leg.status,
      providerRefundId: leg.providerRefundId,
    })),
  };
}

export function itemsOf(refund: Refund): Item[] {
  return refund.lines.map(({ lineId, quantity }) => ({ lineId, quantity }));
}

export function markOf(refund: Refund, authorisation: Authorisation, leg: Leg): Mark {
  const { shopId, refundId, caseId, ticketId, orderId, revision, round } = authorisation;
  return {
    shopId,
    legId: leg.id,
    refundId,
    caseId,
    ticketId,
    orderId,
    revision,
    round,
    shippingMinor: refund.shippingMinor,
    lines: itemsOf(refund),
    legs: refund.legs.map(({ paymentId, amountMinor }) => ({ paymentId, amountMinor })),
  };
}

export function withLeg(refund: Refund, changed: Leg): Refund {
  return { ...refund, legs: refund.legs.map((leg) => (leg.id === changed.id ? changed : leg)) };
}

/** Releases the reservation and retires the authorisation for good, at once. */
export function retired(refund: Refund, retirement: Retirement): Refund {
  if (refund.committedAt !== null) throw new Error('A refund that was sent cannot be retired');
  return {
    ...refund,
    retirement,
    legs: refund.legs.map((leg) => ({ ...leg, status: 'released' })),
  };
}

export function returned(
  refund: Refund,
  cause: ReturnCause,
  retryAt: string | null = null,
): Refund {
  return retired(refund, { as: 'returned', cause, retryAt });
}
