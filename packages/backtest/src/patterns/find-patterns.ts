import type { Pattern } from '@makegood/contracts';
import type { Policy } from '@makegood/policy';
import { measureAgainstBar } from '../bounds.js';
import type { RowSet } from './row-set.js';
import { bestSubgroup, type Subgroup } from './search.js';
import type { Condition, TraitTable } from './trait-table.js';

const maxPatterns = 4;

interface Found extends Subgroup {
  /** The cases that neither it nor an earlier one fits. */
  rest: RowSet;
}

/** Each is looked for among the cases that those before it leave. */
function subgroupsIn(table: TraitTable): Found[] {
  const candidates = table.conditions();
  const [judged, wrong] = [table.marked('right', 'wrong'), table.marked('wrong')];
  const found: Found[] = [];
  let rest = table.marked('right', 'wrong', 'unknown');
  while (found.length < maxPatterns) {
    const best = bestSubgroup(candidates, { judged: judged.and(rest), wrong: wrong.and(rest) });
    if (!best) break;
    rest = rest.without(best.conditions.reduce((rows, it) => rows.and(it.rows), rest));
    found.push({ ...best, rest });
  }
  return found;
}

function descriptionOf(conditions: Condition[]): string {
  return conditions.map(({ words }) => words).join(', and ');
}

function freeRuleId(conditions: Condition[], taken: Set<string>): string {
  const names = [...new Set(conditions.map(({ name }) => name.toLowerCase()))];
  const stem = `review_${names.join('_').replace(/[^a-z0-9]+/g, '_')}`.slice(0, 60);
  let id = stem;
  for (let suffix = 2; taken.has(id); suffix += 1) id = `${stem}_${suffix}`;
  taken.add(id);
  return id;
}

/** `table` has every automatic approval, so what a rule leaves of it is that rule's backtest. */
export function patternsInApprovals(
  table: TraitTable,
  { policy, cases, barPercent }: { policy: Policy; cases: number; barPercent: number },
): Pattern[] {
  const taken = new Set(policy.rules.map(({ id }) => id));
  return subgroupsIn(table).map(({ conditions, inside, outside, rest }) => {
    const description = descriptionOf(conditions);
    return {
      about: 'false_approvals',
      description,
      inside,
      outside,
      rule: {
        id: freeRuleId(conditions, taken),
        when: [...new Set(conditions.flatMap(({ cel }) => cel))].join(' && '),
        because: `People often decide otherwise when ${description}`.slice(0, 254).concat('.'),
      },
      withRule: {
        coverage: { count: rest.size, of: cases },
        falseApprovals: measureAgainstBar(outside, barPercent),
      },
    };
  });
}

/** A rule can only make a decision stricter, so none is proposed for these. */
export function patternsInDenials(table: TraitTable): Pattern[] {
  return subgroupsIn(table).map(({ conditions, inside, outside }) => ({
    about: 'false_denials',
    description: descriptionOf(conditions),
    inside,
    outside,
    rule: null,
    withRule: null,
  }));
}
