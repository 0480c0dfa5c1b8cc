import type { Mark, ProviderRefund } from '../provider/payment-provider.js';
import { legIdOf, reservedLeg } from './leg.js';
import { findRefund, withRefund, type OrderLedger } from './order-ledger.js';
import type { Refund } from './refund.js';

/** The refund as its mark describes it. Its legs then follow the provider like any others. */
export function refundFromMark(found: ProviderRefund, mark: Mark): Refund {
  const legs = mark.legs ?? [found];
  return {
    id: mark.refundId,
    shopId: mark.shopId,
    caseId: mark.caseId,
    ticketId: mark.ticketId,
    orderId: mark.orderId,
    revision: mark.revision,
    round: mark.round,
    version: 0,
    currency: found.currency,
    amountMinor: legs.reduce((sum, leg) => sum + leg.amountMinor, 0),
    shippingMinor: mark.shippingMinor,
    lines: (mark.lines ?? []).map((line) => ({ ...line, orderedQuantity: null })),
    authorisation: null,
    retirement: null,
    createdAt: found.createdAt,
    committedAt: found.createdAt,
    legs: legs.map((leg) => reservedLeg(mark.refundId, leg.paymentId, leg.amountMinor)),
  };
}

/** A mark that was copied from another shop, order or payment is not ours. */
export function ownMark(ledger: OrderLedger, { mark, paymentId }: ProviderRefund): Mark | null {
  const isOurs =
    mark?.shopId === ledger.shopId &&
    mark.orderId === ledger.orderId &&
    mark.legId === legIdOf(mark.refundId, paymentId);
  return isOurs ? mark : null;
}

/** Enters the refunds that bear our id and are missing from the ledger, as after a restore. */
export function adoptMarkedRefunds(ledger: OrderLedger, refunds: ProviderRefund[]): OrderLedger {
  let adopted = ledger;
  for (const found of refunds) {
    const mark = ownMark(ledger, found);
    if (!mark) continue;
    const known = findRefund(adopted, mark.refundId);
    if (known?.legs.some(({ id }) => id === mark.legId)) continue;

    const described = refundFromMark(found, mark);
    const keptLegs = known?.legs ?? [];
    const lostLegs = described.legs.filter(({ id }) => !keptLegs.some((leg) => leg.id === id));
    const legs = [...keptLegs, ...lostLegs];
    const amountMinor = legs.reduce((sum, leg) => sum + leg.amountMinor, 0);
    const base = known && keptLegs.length > 0 ? known : described;
    const version = known?.version ?? 0;
    adopted = withRefund(adopted, { ...base, version, amountMinor, legs, authorisation: null });
  }
  return adopted;
}
