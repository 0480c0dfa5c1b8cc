import { ownMark, refundFromMark } from '../ledger/adoption.js';
import { unresolved, type Leg } from '../ledger/leg.js';
import { observe, refundsForLeg } from '../ledger/observation.js';
import { findRefund, withRefund, type OrderLedger, type Reading } from '../ledger/order-ledger.js';
import { isBefore, type Clock } from '../ledger/timing.js';
import type { ProviderRefund } from '../provider/payment-provider.js';

/** The mark holds what was asked for at the time, so it can put amounts and lines right. */
function restoreFromMark(ledger: OrderLedger, found: ProviderRefund): OrderLedger {
  const mark = ownMark(ledger, found);
  const refund = mark && findRefund(ledger, mark.refundId);
  if (!mark || !refund) return ledger;

  const asked = refundFromMark(found, mark);
  const legs = refund.legs.map((leg) => {
    const amountMinor = asked.legs.find(({ id }) => id === leg.id)?.amountMinor;
    return mark.legs && amountMinor ? { ...leg, amountMinor } : leg;
  });
  return withRefund(ledger, {
    ...refund,
    legs,
    currency: asked.currency,
    amountMinor: mark.legs ? asked.amountMinor : refund.amountMinor,
    shippingMinor: asked.shippingMinor,
    lines: mark.lines ? asked.lines : refund.lines,
  });
}

/** It keeps its reservation: only a person may conclude that money never left. */
function doubtIfMissing(leg: Leg, reading: Reading, { now }: Clock): Leg {
  const claimsToExist = leg.status === 'succeeded' || leg.status === 'pending';
  const isNewerThanReading = leg.observedAt !== null && isBefore(reading.readAt, leg.observedAt);
  if (leg.paymentId !== reading.id || !claimsToExist || isNewerThanReading) return leg;
  if (refundsForLeg(leg, reading.refunds).length > 0) return leg;
  return unresolved({ ...leg, providerRefundId: null, nextLookAt: now }, 'missing_at_provider');
}

/** Makes the ledger say what the provider says. It never sends anything. */
export function repair(ledger: OrderLedger, readings: Reading[], clock: Clock): OrderLedger {
  const restored = readings.flatMap(({ refunds }) => refunds).reduce(restoreFromMark, ledger);
  const observed = observe(restored, readings, clock);
  const refunds = observed.refunds.map((refund) => ({
    ...refund,
    legs: refund.legs.map((leg) =>
      readings.reduce((checked, reading) => doubtIfMissing(checked, reading, clock), leg),
    ),
  }));
  return { ...observed, refunds };
}
