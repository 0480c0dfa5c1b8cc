import type { Settlement } from '@makegood/contracts';
import type { ProviderRefund } from '../provider/payment-provider.js';
import { sendsOf, type Leg } from './leg.js';
import { recordLookUp, rescheduled, type LookUp } from './looking-up.js';
import { bestMatch, followProvider, isLive, refundsForLeg } from './observation.js';
import { legsOf, type OrderLedger } from './order-ledger.js';
import type { Refund } from './refund.js';
import { isBefore, later, type Clock, type Timing } from './timing.js';

export interface SettlementRequest {
  id: string;
  operator: string;
  settlement: Settlement;
  /** Made for this settlement. */
  lookUp: LookUp & { refunds: ProviderRefund[] };
}

/** A refused settlement still keeps what its look-up found. */
export interface SettlementResult {
  leg: Leg;
  refusal?: string;
}

export function notPaidAllowedAt(refund: Refund, leg: Leg, timing: Timing): string {
  const lastSentAt = sendsOf(leg).at(-1)?.at ?? refund.committedAt ?? refund.createdAt;
  return later(lastSentAt, timing.timeoutMs + timing.quietPeriodMs);
}

/** The refund that an operator points to, unless it is dead or belongs to another leg. */
function claimable(
  ledger: OrderLedger,
  leg: Leg,
  refunds: ProviderRefund[],
  providerRefundId: string | undefined,
): ProviderRefund | undefined {
  const free = refunds.filter((found) => {
    const owner = legsOf(ledger).find((other) => refundsForLeg(other, [found]).length > 0);
    return isLive(found) && (owner ? owner.id === leg.id : found.mark === null);
  });
  if (providerRefundId === undefined) return bestMatch(leg, refundsForLeg(leg, free));
  return free.find(({ id }) => id === providerRefundId);
}

/** An operator's word never stands against the provider's record. */
export function settle(
  { ledger, refund, leg: asked }: { ledger: OrderLedger; refund: Refund; leg: Leg },
  { id, operator, settlement, lookUp }: SettlementRequest,
  clock: Clock,
): SettlementResult {
  if (asked.status !== 'unresolved') return { leg: asked, refusal: 'It is settled already.' };
  const leg = recordLookUp(refund, asked, lookUp, clock);
  const { outcome, reason } = settlement;
  const entry = { id, outcome, operator, reason, at: clock.now };
  const ruled = { ...leg, settlements: [...leg.settlements, entry] };

  switch (settlement.outcome) {
    case 'ask_again':
      return { leg: ruled };

    case 'paid': {
      const found = claimable(ledger, leg, lookUp.refunds, settlement.providerRefundId);
      if (!found) return { leg, refusal: 'The provider has no such refund on this payment.' };
      const sighting = { refunds: [found], at: lookUp.startedAt };
      return { leg: followProvider(refund, { ...ruled, observedAt: null }, sighting, clock) };
    }

    case 'not_paid': {
      const found = refundsForLeg(leg, lookUp.refunds).find(isLive);
      if (found) return { leg, refusal: `The provider has this refund, as ${found.id}.` };
      const allowedAt = notPaidAllowedAt(refund, leg, clock);
      if (isBefore(lookUp.startedAt, allowedAt)) {
        return { leg, refusal: `The last send may still take effect. Wait until ${allowedAt}.` };
      }
      return { leg: rescheduled({ ...ruled, status: 'failed', lookUps: 0 }, clock) };
    }
  }
}
