import { isDeepStrictEqual } from 'node:util';
import type { Decision } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';

export interface Difference {
  what: string;
  recorded: string;
  replayed: string;
}

export function amountOf({ quote }: Decision): string {
  return quote ? describeMoney(quote.amountMinor, quote.currency) : 'nothing payable';
}

function gatesOf({ needs }: Decision): string {
  const reviewers = needs.reviewers === 1 ? '1 reviewer' : `${needs.reviewers} reviewers`;
  const gates = [
    needs.confirmation && 'confirmation',
    needs.return && 'return',
    needs.reviewers > 0 && reviewers,
  ];
  return gates.filter(Boolean).join(', ') || 'none';
}

function ruleOf({ rules }: Decision, id: string): string {
  const fired = rules.filter((rule) => rule.id === id);
  return (
    fired.map(({ verdict, explanation }) => `${verdict}: ${explanation}`).join(' ') ||
    'does not fire'
  );
}

/** Empty only when the two are the same in every field. */
export function differencesBetween(recorded: Decision, replayed: Decision): Difference[] {
  const compare = (what: string, show: (decision: Decision) => string): Difference[] => {
    const difference = { what, recorded: show(recorded), replayed: show(replayed) };
    return difference.recorded === difference.replayed ? [] : [difference];
  };
  const ruleIds = new Set([...recorded.rules, ...replayed.rules].map(({ id }) => id));
  const found = [
    ...compare('verdict', ({ verdict }) => verdict),
    ...compare('amount', amountOf),
    ...compare('gates', gatesOf),
    ...[...ruleIds].flatMap((id) => compare(`rule ${id}`, (decision) => ruleOf(decision, id))),
  ];
  if (found.length > 0) return found;

  const parts = ['quote', 'denial', 'rules'] as const;
  // The trail holds JSON, which has no undefined.
  const stored = JSON.parse(JSON.stringify(replayed)) as Decision;
  return parts
    .filter((part) => !isDeepStrictEqual(recorded[part], stored[part]))
    .flatMap((part) => compare(part, (decision) => JSON.stringify(decision[part])));
}
