import type { Count, ItemMention } from './item-mentions.js';
import type { NamedLine } from './line-names.js';

/** An item that the customer pointed at, which may still fit several lines or none. */
export type Pick = Omit<ItemMention, 'start' | 'end'>;

export function lineOf(pick: Pick): NamedLine | undefined {
  return pick.candidates.length === 1 ? pick.candidates[0] : undefined;
}

export function overlaps(first: Pick, second: Pick): boolean {
  return first.candidates.some((named) => second.candidates.includes(named));
}

export function allOf(named: NamedLine): Pick {
  return { candidates: [named], count: 'every', plural: true, indefinite: false };
}

export function outside(picks: Pick[], others: Pick[]): Pick[] {
  return picks.filter((pick) => !others.some((other) => overlaps(pick, other)));
}

/** Null when the words do not settle it, or ask for more than was ordered. */
export function unitsOf(pick: Pick): number | null {
  const named = lineOf(pick);
  if (named === undefined) return null;
  const { count, plural, indefinite } = pick;
  const { quantity, remaining } = named.line;
  // With nothing left, the whole line is named so that the policy can say it was refunded.
  const everyUnit = remaining > 0 ? remaining : quantity;

  if (count === 'every') return everyUnit;
  if (count === null) {
    if (quantity === 1 || !plural) return 1;
    return named.pluralName || indefinite ? null : everyUnit;
  }
  if (count === 'vague' || count === 0 || (named.multipack && plural)) return null;
  if (count !== 'both') return count <= quantity ? count : null;
  const isOnePair = named.pluralName && quantity === 1;
  return quantity === 2 || isOnePair ? quantity : null;
}

/** Applies "both", "just one" or "two of them" to the items under discussion. */
export function withCount(picks: Pick[], count: Count): Pick[] | null {
  const lines = [...new Set(picks.flatMap((pick) => pick.candidates))];
  const [first] = picks;
  if (first === undefined || picks.some((pick) => pick.candidates.length === 0)) return null;
  if (lines.length === 1) return [{ ...first, count, plural: lines[0]?.pluralName ?? false }];
  const units = lines.reduce((sum, { line }) => sum + line.quantity, 0);
  if (count === 'every' || (count === 'both' ? 2 : count) === units) return lines.map(allOf);
  return count === 'both' && picks.length === 2 && picks.every(lineOf) ? picks : null;
}

/** "Both kettles" means two lines when the order has one each of two kinds. */
export function spread(pick: Pick): Pick[] {
  if (pick.candidates.length <= 1 || pick.count === null) return [pick];
  return withCount([pick], pick.count) ?? [pick];
}

/** "The tea kettle leaks, refund the kettle": the vaguer mention only refers to the exact one. */
function refersToAnother(pick: Pick, picks: Pick[]): boolean {
  const exact = picks.filter((other) => lineOf(other) && overlaps(pick, other));
  if (pick.candidates.length > 1) return !pick.plural && exact.length === 1;
  return pick.count === null && exact.some((other) => other.count !== null);
}

/** Null when a pick is not settled, or two picks of one line disagree. */
export function unitsByLine(picks: Pick[]): Map<NamedLine, number> | null {
  const units = new Map<NamedLine, number>();
  for (const pick of picks) {
    if (refersToAnother(pick, picks)) continue;
    const named = lineOf(pick);
    const count = unitsOf(pick);
    if (named === undefined || count === null || (units.get(named) ?? count) !== count) return null;
    units.set(named, count);
  }
  return units;
}
