import type { Attempt, LegStatus, Uncertainty, UncertainAction } from '@makegood/contracts';
import { v5 as nameBasedId } from 'uuid';

/** The part of a refund that goes back to one payment. */
export interface Leg {
  id: string;
  paymentId: string;
  amountMinor: number;
  status: LegStatus;
  idempotencyKey: string;
  /** Null until the first send, and for a leg that was adopted from the provider. */
  request: string | null;
  sends: number;
  /** Only a look-up that starts after this time, and finds nothing, permits a resend. */
  resendAfter: string | null;
  /** Null once the leg needs no watching. */
  nextLookAt: string | null;
  lookUps: number;
  providerRefundId: string | null;
  providerMinor: number | null;
  /** When the call began whose answer is recorded here. An older answer changes nothing. */
  observedAt: string | null;
  /** Why it last became `unresolved`. It stays, as the record of the uncertain action. */
  uncertainty: Uncertainty | null;
  attempts: Attempt[];
  settlements: UncertainAction['settlements'];
}

export const maxSends = 3;

/** Derived, so that a ledger restored from backup arrives at the same id and key again. */
export function legIdOf(refundId: string, paymentId: string): string {
  return nameBasedId(paymentId, refundId);
}

export function reservedLeg(refundId: string, paymentId: string, amountMinor: number): Leg {
  const id = legIdOf(refundId, paymentId);
  return {
    id,
    paymentId,
    amountMinor,
    status: 'reserved',
    idempotencyKey: `makegood-${id}`,
    request: null,
    sends: 0,
    resendAfter: null,
    nextLookAt: null,
    lookUps: 0,
    providerRefundId: null,
    providerMinor: null,
    observedAt: null,
    uncertainty: null,
    attempts: [],
    settlements: [],
  };
}

/** Money that has left, or may still leave. */
export function holdsMoney({ status }: Leg): boolean {
  return status !== 'failed' && status !== 'released';
}

/** While a differing receipt is unsettled, the larger of the two amounts stays reserved. */
export function heldMinor(leg: Leg): number {
  const confirmedMinor = leg.providerMinor ?? leg.amountMinor;
  return leg.status === 'unresolved' ? Math.max(confirmedMinor, leg.amountMinor) : confirmedMinor;
}

export function sendsOf(leg: Leg): Attempt[] {
  return leg.attempts.filter(({ call }) => call === 'send');
}

/** What an operator last declared. Asking again declares nothing. */
export function lastRuling(leg: Leg): Leg['settlements'][number] | undefined {
  return leg.settlements.findLast(({ outcome }) => outcome !== 'ask_again');
}

export function unresolved(leg: Leg, uncertainty: Uncertainty): Leg {
  return { ...leg, status: 'unresolved', uncertainty };
}
