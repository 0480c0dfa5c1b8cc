import type { ExplainedAgreement } from '@makegood/contracts';
import type { Policy } from '@makegood/policy';
import { AgreementTally } from './agreement.js';
import { LimitCurves } from './limit-curve.js';
import { askedIn, differenceFrom, markOfApproval, type PastCase } from './past-case.js';
import { patternsInApprovals, patternsInDenials } from './patterns/find-patterns.js';
import { TraitTable } from './patterns/trait-table.js';

/** Agreement, with what the disagreements have in common and what other limits would have done. */
export class ExplainedTally {
  private readonly agreement: AgreementTally;
  private readonly approvals = new TraitTable();
  private readonly denials = new TraitTable();
  private readonly curves = new LimitCurves();

  constructor(private readonly policy: Policy) {
    this.agreement = new AgreementTally(policy);
  }

  add(past: PastCase): void {
    const asked = askedIn(past);
    const decision = this.agreement.add(past, asked);
    this.curves.add(past, decision);

    const { verdict, quote } = decision;
    if (!quote) return;
    if (verdict === 'auto_approve') {
      this.approvals.add(asked.variablesFor(quote), markOfApproval(decision, past));
    } else if (verdict === 'deny' && past.people && !past.isTooRecent) {
      const mark = differenceFrom(decision, past.people) ? 'wrong' : 'right';
      this.denials.add(asked.variablesFor(quote), mark);
    }
  }

  report(barPercent: number): ExplainedAgreement {
    const { policy } = this;
    const agreement = this.agreement.report(barPercent);
    return {
      ...agreement,
      patterns: [
        ...patternsInApprovals(this.approvals, { policy, cases: agreement.cases, barPercent }),
        ...patternsInDenials(this.denials),
      ],
      curves: this.curves.of(policy, barPercent),
    };
  }
}
