import { countsAsRefunded, type CheckedPayment } from '@makegood/contracts';
import type { Transaction } from '../provider/payment-provider.js';
import { allDisputes, allRefunds, type OrderLedger } from './order-ledger.js';

function totalOf(entries: { amountMinor: number }[]): number {
  return entries.reduce((sum, { amountMinor }) => sum + amountMinor, 0);
}

/** The ledger adds what the provider's figure lacks: reservations, and how disputes ended. */
export function checkedPayment(
  ledger: OrderLedger,
  id: string,
  transaction: Transaction | undefined,
): CheckedPayment {
  if (!transaction) {
    const unknown = { method: null, chargedAt: null, settlementDate: null, currency: null };
    return {
      transactionId: id,
      status: 'not_found',
      ...unknown,
      capturedMinor: 0,
      refundableMinor: 0,
    };
  }
  const { refundedMinor, wasDisputed, ...payment } = transaction;
  const refunds = allRefunds(ledger).filter(
    (refund) => refund.paymentId === id && countsAsRefunded(refund),
  );
  const disputes = allDisputes(ledger).filter(({ paymentId }) => paymentId === id);
  const mayBeInDispute =
    disputes.length > 0 ? disputes.some(({ status }) => status === 'open') : wasDisputed;

  const lostMinor = totalOf(disputes.filter(({ status }) => status === 'lost'));
  const leftMinor = payment.capturedMinor - Math.max(refundedMinor, totalOf(refunds)) - lostMinor;
  return { ...payment, refundableMinor: mayBeInDispute ? 0 : Math.max(0, leftMinor) };
}
