// What people did about a request: as they reported it, or as the order's refunds show.
import type { EarlierRefund, Outcome, PeoplesAnswer } from '@makegood/contracts';
import { daysToMs } from '@makegood/policy';
import type { PastCase } from './past-case.js';

export interface Evidence {
  requestedMs: number;
  outcome: Outcome | null;
  /** Made after the request, and before the order's next one. */
  refunds: EarlierRefund[];
  /** Until when any refund would have been put down to this request, and been seen. */
  watchedUntilMs: number;
  /** A request with no refund for this long was denied. */
  silenceDays: number;
}

function totalOf(refunds: EarlierRefund[]): number | null {
  if (refunds.length === 0) return null;
  return refunds.reduce((sum, { amountMinor }) => sum + amountMinor, 0);
}

export function answerFrom(evidence: Evidence): Pick<PastCase, 'people' | 'isTooRecent'> {
  const { outcome, refunds, requestedMs, watchedUntilMs, silenceDays } = evidence;
  const answer = (
    people: PeoplesAnswer | null,
    isTooRecent = false,
  ): ReturnType<typeof answerFrom> => ({
    people,
    isTooRecent,
  });
  const paidMinor = totalOf(refunds);

  if (outcome) {
    const { verdict } = outcome;
    const amountMinor = verdict === 'denied' ? null : (outcome.amountMinor ?? paidMinor);
    return answer({ verdict, amountMinor, knownFrom: 'reported' });
  }
  // A refund shows at once and a denial only in time, so counting early would flatter the policy.
  const hasWaited = watchedUntilMs >= requestedMs + daysToMs(silenceDays);
  if (paidMinor !== null) {
    return answer({ verdict: 'approved', amountMinor: paidMinor, knownFrom: 'refund' }, !hasWaited);
  }
  return answer(hasWaited ? { verdict: 'denied', amountMinor: null, knownFrom: 'silence' } : null);
}
