import type { ProviderRefund } from '../provider/payment-provider.js';
import { adoptMarkedRefunds } from './adoption.js';
import { lastRuling, unresolved, type Leg } from './leg.js';
import type { OrderLedger, Reading } from './order-ledger.js';
import type { Refund } from './refund.js';
import { afterWideningWait, isBefore, type Clock } from './timing.js';

/** What the provider said, and when the call began that it answered. */
export interface Sighting {
  refunds: ProviderRefund[];
  at: string;
}

export function refundsForLeg(leg: Leg, refunds: ProviderRefund[]): ProviderRefund[] {
  return refunds.filter(({ id, mark }) => mark?.legId === leg.id || id === leg.providerRefundId);
}

export function isLive({ status }: ProviderRefund): boolean {
  return status !== 'failed';
}

export function bestMatch(leg: Leg, matches: ProviderRefund[]): ProviderRefund | undefined {
  const candidates = matches.some(isLive) ? matches.filter(isLive) : matches;
  return candidates.find(({ id }) => id === leg.providerRefundId) ?? candidates[0];
}

/** Makes a leg follow the provider's refunds for it. What does not fit is left to a person. */
export function followProvider(
  refund: Refund,
  leg: Leg,
  { refunds: matches, at }: Sighting,
  clock: Clock,
): Leg {
  const found = bestMatch(leg, matches);
  if (!found || (leg.observedAt !== null && isBefore(at, leg.observedAt))) return leg;

  const ruling = lastRuling(leg);
  const watchAt = leg.nextLookAt ?? afterWideningWait(clock, leg.lookUps);
  const followed: Leg = {
    ...leg,
    status: found.status,
    providerRefundId: found.id,
    providerMinor: found.amountMinor,
    observedAt: at,
    nextLookAt: found.status === 'pending' || ruling ? watchAt : null,
  };
  const live = matches.filter(isLive);
  const unexplained = live.filter(({ id }) => !ruling?.providerRefundIds.includes(id));
  if (unexplained.length === 0) return followed;

  if (ruling?.outcome === 'not_paid') return unresolved(followed, 'paid_after_settlement');
  if (live.length > 1) return unresolved(followed, 'paid_twice');
  const isAsRequested =
    found.amountMinor === leg.amountMinor &&
    found.currency === refund.currency &&
    found.paymentId === leg.paymentId;
  return isAsRequested ? followed : unresolved(followed, 'receipt_differs');
}

/**
 * The provider has a leg of a refund that the ledger never sent, so the ledger is older than the
 * truth. The other legs may have gone out too: they are looked for, and never sent.
 */
function assumeSent(refund: Refund, clock: Clock): Refund {
  const legs = refund.legs.map((leg): Leg => {
    const looksUnsent = leg.status === 'reserved' || leg.status === 'released';
    return looksUnsent ? { ...leg, status: 'in_doubt', nextLookAt: clock.now } : leg;
  });
  return { ...refund, legs, retirement: null, committedAt: refund.committedAt ?? clock.now };
}

export function observeRefund(refund: Refund, sighting: Sighting, clock: Clock): Refund {
  const legs = refund.legs.map((leg) => {
    const matches = { ...sighting, refunds: refundsForLeg(leg, sighting.refunds) };
    return followProvider(refund, leg, matches, clock);
  });
  const observed = { ...refund, legs };
  const isAtProvider = legs.some(({ providerRefundId }) => providerRefundId !== null);
  return isAtProvider ? assumeSent(observed, clock) : observed;
}

/** Takes in what was read from the provider. A reading that a newer one overtook is dropped. */
export function observe(ledger: OrderLedger, readings: Reading[], clock: Clock): OrderLedger {
  let observed = ledger;
  for (const reading of readings) {
    const known = observed.readings.find(({ id }) => id === reading.id);
    if (known && isBefore(reading.readAt, known.readAt)) continue;

    const sighting = { refunds: reading.refunds, at: reading.readAt };
    const { refunds } = adoptMarkedRefunds(observed, reading.refunds);
    observed = {
      ...observed,
      refunds: refunds.map((refund) => observeRefund(refund, sighting, clock)),
      readings: [...observed.readings.filter((other) => other !== known), reading],
    };
  }
  return observed;
}
