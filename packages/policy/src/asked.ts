import type { Claims, Facts, HistoryEntry, Quote } from '@makegood/contracts';
import { variablesOf, type Variables } from './conditions.js';
import type { Policy } from './policy.js';
import { propose, termsOf, type Proposal } from './proposal.js';

/** A request to be judged. Policies that price it alike share the work, which halves a backtest's. */
export class Asked {
  readonly requestedMs: number;
  private priced?: { terms: string; proposal: Proposal };
  private described?: { quote: Quote; variables: Variables };

  constructor(
    readonly facts: Facts,
    readonly claims: Claims,
    readonly history: HistoryEntry[],
    requestedAt: string,
  ) {
    this.requestedMs = Date.parse(requestedAt);
  }

  proposalUnder(policy: Policy): Proposal {
    const terms = termsOf(policy, this.claims);
    const key = `${terms.shipping} ${terms.restockingFeePercent}`;
    if (this.priced?.terms !== key) {
      this.priced = { terms: key, proposal: propose(terms, this.facts, this.claims) };
    }
    return this.priced.proposal;
  }

  variablesFor(quote: Quote): Variables {
    if (this.described?.quote !== quote) {
      const { facts, claims, history, requestedMs } = this;
      this.described = {
        quote,
        variables: variablesOf({ facts, claims, history, requestedMs, quote }),
      };
    }
    return this.described.variables;
  }
}
