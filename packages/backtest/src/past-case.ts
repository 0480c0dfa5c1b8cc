import type {
  CaseSource,
  Claims,
  Decision,
  Disagreement,
  Facts,
  HistoryEntry,
  ListedCase,
  PeoplesAnswer,
  Verdict,
} from '@makegood/contracts';
import { Asked, decideAsked, type Policy } from '@makegood/policy';

/** A request as it stood before anyone acted on it, and what people then did. */
export interface PastCase {
  source: CaseSource;
  ticketId: string;
  caseId: string | null;
  requestedAt: string;
  facts: Facts;
  claims: Claims;
  history: HistoryEntry[];
  people: PeoplesAnswer | null;
  /** Its refund has been seen, and a denial could not have been yet. */
  isTooRecent: boolean;
}

/** People round a share of tax or of a discount their own way. */
const toleranceMinor = 1;

export function askedIn({ facts, claims, history, requestedAt }: PastCase): Asked {
  return new Asked(facts, claims, history, requestedAt);
}

export function decideAgain(policy: Policy, past: PastCase): Decision {
  return decideAsked(policy, askedIn(past));
}

/** A denial keeps its quote, and pays nothing. */
export function remedyOf({ verdict, quote }: Decision): { verdict: Verdict; amountMinor: number } {
  return { verdict, amountMinor: verdict === 'deny' ? 0 : (quote?.amountMinor ?? 0) };
}

/** How people differed from the decision, had it stood. Null when they agreed, or it is not known. */
export function differenceFrom(
  decision: Decision,
  people: PeoplesAnswer | null,
): Disagreement['kind'] | null {
  if (!people) return null;
  if (decision.verdict === 'deny') return people.verdict === 'denied' ? null : 'approved_by_people';
  if (people.verdict === 'denied') return 'denied_by_people';
  if (people.amountMinor === null) return null;
  const moreMinor = people.amountMinor - remedyOf(decision).amountMinor;
  if (Math.abs(moreMinor) <= toleranceMinor) return null;
  return moreMinor > 0 ? 'people_paid_more' : 'people_paid_less';
}

/** How an approval would have turned out. */
export type Mark = 'right' | 'wrong' | 'unknown';

export function markOfApproval(decision: Decision, { people, isTooRecent }: PastCase): Mark {
  if (!people || isTooRecent) return 'unknown';
  const difference = differenceFrom(decision, people);
  return difference === 'denied_by_people' || difference === 'people_paid_less' ? 'wrong' : 'right';
}

export function listed(past: PastCase, decision: Decision): ListedCase {
  const { ticketId, caseId, requestedAt, facts, claims, people } = past;
  const deciding = decision.rules.filter(({ verdict }) => verdict === decision.verdict);
  return {
    ticketId,
    caseId,
    orderId: facts.order.id,
    requestedAt,
    reason: claims.reason,
    currency: facts.order.currency,
    rules: deciding.map(({ id }) => id),
    people,
  };
}
