import type { Agreement, Decision, Disagreement, Share } from '@makegood/contracts';
import { decideAsked, type Asked, type Policy } from '@makegood/policy';
import { measureAgainstBar } from './bounds.js';
import { Latest } from './latest.js';
import {
  askedIn,
  differenceFrom,
  listed,
  markOfApproval,
  remedyOf,
  type PastCase,
} from './past-case.js';

function tally(share: Share, isCounted: boolean): void {
  share.of += 1;
  if (isCounted) share.count += 1;
}

/** Compares one policy with people, a case at a time. It keeps figures, never the cases. */
export class AgreementTally {
  private readonly sources = { imported: 0, shadow: 0, live: 0 };
  private readonly verdicts = {
    auto_approve: { cases: 0, approved: 0, denied: 0 },
    review: { cases: 0, approved: 0, denied: 0 },
    deny: { cases: 0, approved: 0, denied: 0 },
  };
  private readonly agreement = { count: 0, of: 0 };
  private readonly falseApprovals = { count: 0, of: 0 };
  private readonly falseDenials = { count: 0, of: 0 };
  private readonly overpaidMinor = new Map<string, number>();
  private tooRecent = 0;
  private readonly disagreements = new Latest<Disagreement>();

  constructor(private readonly policy: Policy) {}

  /** Tallies that are given the same `asked` share some work. */
  add(past: PastCase, asked: Asked = askedIn(past)): Decision {
    const decision = decideAsked(this.policy, asked);
    const { people } = past;
    this.sources[past.source] += 1;
    this.verdicts[decision.verdict].cases += 1;
    if (people) this.verdicts[decision.verdict][people.verdict] += 1;
    if (decision.verdict === 'review') return decision;

    const kind = differenceFrom(decision, people);
    const isJudged = people !== null && !past.isTooRecent;
    if (past.isTooRecent) this.tooRecent += 1;
    if (isJudged) tally(this.agreement, kind === null);
    if (kind)
      this.disagreements.add({ ...listed(past, decision), kind, decided: remedyOf(decision) });

    if (decision.verdict === 'auto_approve') this.addApproval(past, decision);
    else if (isJudged) tally(this.falseDenials, kind !== null);
    return decision;
  }

  report(barPercent: number): Agreement {
    const { policy, sources, verdicts, agreement, falseDenials, tooRecent, disagreements } = this;
    const cases = sources.imported + sources.shadow + sources.live;
    return {
      policyVersion: policy.version,
      barPercent,
      cases,
      sources,
      verdicts,
      coverage: { count: verdicts.auto_approve.cases, of: cases },
      agreement,
      falseApprovals: measureAgainstBar(this.falseApprovals, barPercent),
      falseDenials,
      overpaid: [...this.overpaidMinor].map(([currency, amountMinor]) => ({
        currency,
        amountMinor,
      })),
      tooRecent,
      disagreements: { count: disagreements.count, items: disagreements.items },
    };
  }

  private addApproval(past: PastCase, decision: Decision): void {
    const mark = markOfApproval(decision, past);
    if (mark !== 'unknown') tally(this.falseApprovals, mark === 'wrong');
    if (mark !== 'wrong') return;

    const { currency } = past.facts.order;
    const moreMinor = remedyOf(decision).amountMinor - (past.people?.amountMinor ?? 0);
    this.overpaidMinor.set(currency, (this.overpaidMinor.get(currency) ?? 0) + moreMinor);
  }
}
