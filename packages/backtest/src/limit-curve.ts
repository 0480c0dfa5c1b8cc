// Coverage against false approvals, as the automatic limit rises.
import { countsAsRefunded, type Decision, type LimitCurve } from '@makegood/contracts';
import { twoReviewersRule, type Policy } from '@makegood/policy';
import { measureAgainstBar } from './bounds.js';
import { markOfApproval, type Mark, type PastCase } from './past-case.js';
import { roundSteps } from './round-steps.js';

const limitRules = ['above_limit', 'no_limit', twoReviewersRule];
const pointsPerCurve = 20;
const maxCurves = 12;

interface Sample {
  cases: number;
  /** The order's refunds in total, for each case that only a limit keeps from being automatic. */
  totalsMinor: Record<Mark, number[]>;
}

export class LimitCurves {
  private readonly byCurrency = new Map<string, Sample>();

  add(past: PastCase, decision: Decision): void {
    const { currency, refunds } = past.facts.order;
    const sample = this.byCurrency.get(currency) ?? {
      cases: 0,
      totalsMinor: { right: [], wrong: [], unknown: [] },
    };
    this.byCurrency.set(currency, sample);
    sample.cases += 1;

    const { quote, rules } = decision;
    const isHeldOtherwise = rules.some(
      ({ id, verdict }) => verdict !== 'auto_approve' && !limitRules.includes(id),
    );
    if (!quote || isHeldOtherwise) return;
    const totalMinor = refunds
      .filter(countsAsRefunded)
      .reduce((sum, { amountMinor }) => sum + amountMinor, quote.amountMinor);
    sample.totalsMinor[markOfApproval(decision, past)].push(totalMinor);
  }

  of(policy: Policy, barPercent: number): LimitCurve[] {
    const busiest = [...this.byCurrency].sort(([, a], [, b]) => b.cases - a.cases);
    return busiest.slice(0, maxCurves).map(([currency, { cases, totalsMinor }]) => {
      const own = policy.limits[currency]?.automaticUpToMinor ?? null;
      const steps = roundSteps(Object.values(totalsMinor).flat(), pointsPerCurve);
      const limits = [...new Set(own === null ? steps : [...steps, own])].sort((a, b) => a - b);

      const points = limits.map((limitMinor) => {
        const within = (mark: Mark): number =>
          totalsMinor[mark].reduce((count, total) => count + Number(total <= limitMinor), 0);
        const wrong = within('wrong');
        const judged = wrong + within('right');
        return {
          limitMinor,
          coverage: { count: judged + within('unknown'), of: cases },
          falseApprovals: measureAgainstBar({ count: wrong, of: judged }, barPercent),
        };
      });
      return { currency, limitMinor: own, points };
    });
  }
}
