import type { Dispute, EarlierRefund } from '@makegood/contracts';
import type { ProviderPayment } from '../provider/payment-provider.js';
import { heldMinor, holdsMoney, type Leg } from './leg.js';
import { itemsOf, type Refund } from './refund.js';

/** A payment as the provider had it. `readAt` is when the read began. */
export interface Reading extends ProviderPayment {
  readAt: string;
}

/** Everything that the executor knows of one order. It is changed under a lock on that order. */
export interface OrderLedger {
  shopId: string;
  orderId: string;
  refunds: Refund[];
  readings: Reading[];
}

export interface LegInLedger {
  ledger: OrderLedger;
  refund: Refund;
  leg: Leg;
}

export function findRefund(ledger: OrderLedger, refundId: string): Refund | undefined {
  return ledger.refunds.find(({ id }) => id === refundId);
}

export function withRefund(ledger: OrderLedger, changed: Refund): OrderLedger {
  const refunds = findRefund(ledger, changed.id)
    ? ledger.refunds.map((refund) => (refund.id === changed.id ? changed : refund))
    : [...ledger.refunds, changed];
  return { ...ledger, refunds };
}

export function legsOf(ledger: OrderLedger): Leg[] {
  return ledger.refunds.flatMap(({ legs }) => legs);
}

function earlierStatusOf(leg: Leg): EarlierRefund['status'] {
  if (leg.status === 'succeeded') return 'succeeded';
  return holdsMoney(leg) ? 'pending' : 'failed';
}

function ownRefunds(ledger: OrderLedger): EarlierRefund[] {
  return ledger.refunds
    .filter(({ retirement }) => retirement === null)
    .flatMap((refund) =>
      refund.legs.map((leg) => ({
        id: leg.providerRefundId ?? leg.id,
        paymentId: leg.paymentId,
        amountMinor: heldMinor(leg),
        status: earlierStatusOf(leg),
        createdAt: refund.createdAt,
        lines: itemsOf(refund),
        shippingMinor: refund.shippingMinor,
        refundId: refund.id,
        legId: leg.id,
      })),
    );
}

/** The provider's refunds that no leg accounts for, such as those made in its dashboard. */
export function outsideRefunds(ledger: OrderLedger): EarlierRefund[] {
  const accountedFor = new Set(legsOf(ledger).map((leg) => leg.providerRefundId));
  return ledger.readings
    .flatMap(({ refunds }) => refunds)
    .filter(({ id }) => !accountedFor.has(id))
    .map(({ id, paymentId, amountMinor, status, createdAt }) => ({
      id,
      paymentId,
      amountMinor,
      status,
      createdAt,
    }));
}

/** Reservations count, as `pending`. */
export function allRefunds(ledger: OrderLedger): EarlierRefund[] {
  return [...ownRefunds(ledger), ...outsideRefunds(ledger)];
}

export function allDisputes(ledger: OrderLedger): Dispute[] {
  return ledger.readings.flatMap(({ disputes }) => disputes);
}
