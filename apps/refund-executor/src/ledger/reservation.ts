import {
  countsAsRefunded,
  disputeKey,
  refundKey,
  type Authorisation,
  type JobData,
} from '@makegood/contracts';
import { holdsMoney, reservedLeg } from './leg.js';
import { allDisputes, allRefunds, type OrderLedger } from './order-ledger.js';
import { returned, type Refund } from './refund.js';

/** After a restore, a later round can take its own request's refund for somebody else's. */
function requestIsTaken(
  ledger: OrderLedger,
  { refundId, caseId, revision }: Authorisation,
): boolean {
  return ledger.refunds
    .filter(({ id, retirement }) => id !== refundId && !retirement)
    .some((other) => other.caseId === caseId && other.revision === revision);
}

function hasUnknownRefund(ledger: OrderLedger, { refundId, knownRefunds }: Authorisation): boolean {
  return allRefunds(ledger)
    .filter((refund) => countsAsRefunded(refund) && refund.refundId !== refundId)
    .some((refund) => !knownRefunds.includes(refundKey(refund)));
}

export function hasUnknownOrOpenDispute(
  ledger: OrderLedger,
  authorisation: Authorisation,
): boolean {
  const unmatched = [...authorisation.knownDisputes];
  for (const dispute of allDisputes(ledger).filter(({ status }) => status !== 'won')) {
    const index = unmatched.indexOf(disputeKey(dispute));
    if (dispute.status === 'open' || index === -1) return true;
    unmatched.splice(index, 1);
  }
  return false;
}

function overdrawsALine(ledger: OrderLedger, { refundId, lines }: Authorisation): boolean {
  const reserved = ledger.refunds
    .filter((refund) => refund.id !== refundId && refund.legs.some(holdsMoney))
    .flatMap((refund) => refund.lines);
  return lines.some(({ lineId, quantity, orderedQuantity }) => {
    const taken = reserved.filter((line) => line.lineId === lineId);
    return taken.reduce((sum, line) => sum + line.quantity, quantity) > orderedQuantity;
  });
}

function overdrawsAPayment(ledger: OrderLedger, { refundId, payments }: Authorisation): boolean {
  const deductions = [
    ...allRefunds(ledger).filter((other) => countsAsRefunded(other) && other.refundId !== refundId),
    ...allDisputes(ledger).filter(({ status }) => status === 'lost'),
  ];
  return payments
    .filter(({ amountMinor }) => amountMinor > 0)
    .some(({ id, amountMinor, capturedMinor }) => {
      const taken = deductions.filter(({ paymentId }) => paymentId === id);
      return taken.reduce((sum, entry) => sum + entry.amountMinor, amountMinor) > capturedMinor;
    });
}

/** Whether the ledger holds anything that the authorisation did not reckon with. */
export function contradicts(ledger: OrderLedger, authorisation: Authorisation): boolean {
  return (
    requestIsTaken(ledger, authorisation) ||
    hasUnknownRefund(ledger, authorisation) ||
    hasUnknownOrOpenDispute(ledger, authorisation) ||
    overdrawsALine(ledger, authorisation) ||
    overdrawsAPayment(ledger, authorisation)
  );
}

/** Step one of paying: the new refund is reserved, or returned at once. */
export function reserve(ledger: OrderLedger, authorisation: Authorisation, now: string): Refund {
  const { refundId, shopId, caseId, ticketId, orderId, revision, round } = authorisation;
  const refund: Refund = {
    id: refundId,
    shopId,
    caseId,
    ticketId,
    orderId,
    revision,
    round,
    version: 0,
    currency: authorisation.currency,
    amountMinor: authorisation.amountMinor,
    shippingMinor: authorisation.shippingMinor,
    lines: authorisation.lines,
    authorisation,
    retirement: null,
    createdAt: now,
    committedAt: null,
    legs: authorisation.payments
      .filter(({ amountMinor }) => amountMinor > 0)
      .map(({ id, amountMinor }) => reservedLeg(refundId, id, amountMinor)),
  };
  return contradicts(ledger, authorisation) ? returned(refund, 'facts_changed') : refund;
}

/** Stands in for a refund whose cancellation came first, so that it can never be reserved. */
export function cancelledInAdvance(
  { shopId, orderId }: OrderLedger,
  caseId: string,
  { refundId, revision, round }: JobData<'cancel-refund'>,
  now: string,
): Refund {
  return {
    id: refundId,
    shopId,
    caseId,
    ticketId: null,
    orderId,
    revision,
    round,
    version: 0,
    currency: null,
    amountMinor: 0,
    shippingMinor: 0,
    lines: [],
    authorisation: null,
    retirement: { as: 'cancelled' },
    createdAt: now,
    committedAt: null,
    legs: [],
  };
}
