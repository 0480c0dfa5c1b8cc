import type { ChangedCase, Changes, Decision } from '@makegood/contracts';
import { Latest } from './latest.js';
import { listed, remedyOf, type PastCase } from './past-case.js';

function automaticMinor(decision: Decision): number {
  return decision.verdict === 'auto_approve' ? remedyOf(decision).amountMinor : 0;
}

/** A reviewer is taken to do what people did, and can never pay more than is proposed. */
function paidMinor(decision: Decision, { people }: PastCase): number {
  const { verdict, amountMinor } = remedyOf(decision);
  if (verdict !== 'review' || !people) return amountMinor;
  return people.verdict === 'denied' ? 0 : Math.min(amountMinor, people.amountMinor ?? Infinity);
}

/** What a draft decides otherwise than the policy in force, and what that costs. */
export class ChangesTally {
  private readonly changed = new Latest<ChangedCase>();
  private readonly moves = new Map<string, Changes['moves'][number]>();
  private readonly costs = new Map<string, Changes['costs'][number]>();
  private reviews = 0;

  add(past: PastCase, inForce: Decision, draft: Decision): void {
    const [before, after] = [remedyOf(inForce), remedyOf(draft)];
    if (before.verdict === after.verdict && before.amountMinor === after.amountMinor) return;
    this.changed.add({ ...listed(past, draft), before, after });
    this.reviews += Number(after.verdict === 'review') - Number(before.verdict === 'review');

    const [from, to] = [before.verdict, after.verdict];
    const move = this.moves.get(`${from}/${to}`) ?? { from, to, cases: 0 };
    move.cases += 1;
    this.moves.set(`${from}/${to}`, move);

    const { currency } = past.facts.order;
    const cost = this.costs.get(currency) ?? { currency, automaticMinor: 0, paidMinor: 0 };
    cost.automaticMinor += automaticMinor(draft) - automaticMinor(inForce);
    cost.paidMinor += paidMinor(draft, past) - paidMinor(inForce, past);
    this.costs.set(currency, cost);
  }

  report(): Changes {
    return {
      count: this.changed.count,
      moves: [...this.moves.values()].sort((a, b) => b.cases - a.cases),
      costs: [...this.costs.values()],
      reviews: this.reviews,
      items: this.changed.items,
    };
  }
}
