// A beam search for the few conditions that, together, best set the wrong cases apart.
import type { Share } from '@makegood/contracts';
import type { RowSet } from './row-set.js';
import type { Condition } from './trait-table.js';

export interface Subgroup {
  conditions: Condition[];
  inside: Share;
  outside: Share;
  /** The log of how much likelier it makes the data, less the price of having looked for it. */
  score: number;
}

const maxConditions = 3;
const beamWidth = 8;
const minWrongCases = 5;
/** Pure chance gets past this in about one report of a hundred, at most. */
const minScore = Math.log(100);

function logLikelihood({ count, of }: Share): number {
  const part = (some: number): number => (some === 0 ? 0 : some * Math.log(some / of));
  return part(count) + part(of - count);
}

function refinementsOf(
  chosen: Condition[],
  candidates: Condition[],
  { judged, wrong }: { judged: RowSet; wrong: RowSet },
): Subgroup[] {
  const all = { count: wrong.size, of: judged.size };
  const judgedHere = chosen.reduce((rows, condition) => rows.and(condition.rows), judged);
  const wrongHere = judgedHere.and(wrong);
  // The best of many tries looks good by chance alone, so each condition pays for the others.
  const price = (chosen.length + 1) * Math.log(candidates.length);

  return candidates.flatMap((candidate) => {
    const count = wrongHere.sharedWith(candidate.rows);
    if (count < minWrongCases) return [];
    const inside = { count, of: judgedHere.sharedWith(candidate.rows) };
    const outside = { count: all.count - inside.count, of: all.of - inside.of };
    if (inside.count * outside.of <= outside.count * inside.of) return [];
    const gain = logLikelihood(inside) + logLikelihood(outside) - logLikelihood(all);
    return { conditions: [...chosen, candidate], inside, outside, score: gain - price };
  });
}

/** Neighbouring thresholds score alike, and would otherwise fill the beam with one idea. */
function bestOfEachKind(subgroups: Subgroup[]): Subgroup[] {
  const byKind = new Map<string, Subgroup>();
  for (const subgroup of subgroups.toSorted((a, b) => b.score - a.score)) {
    const kind = JSON.stringify(subgroup.conditions.map(({ name }) => name).sort());
    if (!byKind.has(kind)) byKind.set(kind, subgroup);
  }
  return [...byKind.values()].slice(0, beamWidth);
}

export function bestSubgroup(
  candidates: Condition[],
  rows: { judged: RowSet; wrong: RowSet },
): Subgroup | undefined {
  let best: Subgroup | undefined;
  let beam: Condition[][] = [[]];
  for (let depth = 1; depth <= maxConditions; depth += 1) {
    const found = bestOfEachKind(beam.flatMap((chosen) => refinementsOf(chosen, candidates, rows)));
    const [first] = found;
    if (first && first.score > (best?.score ?? minScore)) best = first;
    beam = found.map(({ conditions }) => conditions);
  }
  return best;
}
