import type { ItemSelection } from '@makegood/contracts';
import { readClauses, type Clause, type Stance } from './item-clauses.js';
import { isFiller, type Count, type ItemMention } from './item-mentions.js';
import { NameIndex, type NamedLine, type OrderLine } from './line-names.js';

export type ItemMatch = { kind: 'matched'; items: ItemSelection } | { kind: 'unclear' };

/** Beyond these we cannot be sure that we have read every correction, so we ask. */
const longestMessage = 20_000;
const mostMessages = 50;

type Pick = Omit<ItemMention, 'start' | 'end'>;

/** What the customer wants so far. `unnamed` is a request that has named no item yet. */
type Wish =
  | { kind: 'unnamed' }
  | { kind: 'unclear' }
  | { kind: 'everything'; kept: Pick[] }
  | { kind: 'picked'; picks: Pick[] };

const unclear = { kind: 'unclear' } as const;

function lineOf(pick: Pick): NamedLine | undefined {
  return pick.candidates.length === 1 ? pick.candidates[0] : undefined;
}

function overlaps(first: Pick, second: Pick): boolean {
  return first.candidates.some((named) => second.candidates.includes(named));
}

function allOf(named: NamedLine): Pick {
  return { candidates: [named], count: 'every', plural: true, indefinite: false };
}

/** Null when the words do not settle it, or ask for more than was ordered. */
function unitsOf(
  { count, plural, indefinite }: Pick,
  { line, pluralName, multipack }: NamedLine,
): number | null {
  // With nothing left, the whole line is named so that the policy can say it was refunded.
  const everyUnit = line.remaining > 0 ? line.remaining : line.quantity;
  if (count === 'vague' || count === 0) return null;
  if (count === 'every') return everyUnit;
  if (multipack && count !== null && plural) return null;
  if (count === 'both')
    return line.quantity === 2 ? 2 : pluralName && line.quantity === 1 ? 1 : null;
  if (count !== null) return count <= line.quantity ? count : null;
  if (line.quantity === 1 || !plural) return 1;
  return pluralName || indefinite ? null : everyUnit;
}

/** Applies "both", "just one" or "two of them" to the items under discussion. */
function withCount(picks: Pick[], count: Count): Pick[] | null {
  const lines = [...new Set(picks.flatMap((pick) => pick.candidates))];
  const [first] = picks;
  if (first === undefined || picks.some((pick) => pick.candidates.length === 0)) return null;
  if (lines.length === 1) return [{ ...first, count, plural: lines[0]?.pluralName ?? false }];
  const units = lines.reduce((sum, { line }) => sum + line.quantity, 0);
  if (count === 'every' || (count === 'both' ? 2 : count) === units) return lines.map(allOf);
  return count === 'both' && picks.length === 2 && picks.every(lineOf) ? picks : null;
}

/** "Both kettles" means two lines when the order has one each of two kinds. */
function spread(pick: Pick): Pick[] {
  const several = pick.candidates.length > 1 && pick.count !== null;
  return (several && pick.count !== null ? withCount([pick], pick.count) : null) ?? [pick];
}

class Message {
  constructor(readonly clauses: Clause[]) {}

  picks(...stances: Stance[]): Pick[] {
    return this.clauses
      .filter((clause) => stances.includes(clause.stance))
      .flatMap((clause) => clause.mentions)
      .flatMap(spread);
  }

  wholeOrder(...stances: Stance[]): boolean {
    return this.clauses.some((clause) => clause.wholeOrder && stances.includes(clause.stance));
  }

  says(pattern: RegExp): boolean {
    return this.clauses.some((clause) => pattern.test(clause.words.join(' ')));
  }

  /** The count of what is wanted, not of what was bought or is fine. */
  looseCount(): Count | null {
    const said = (...stances: Stance[]): Count[] =>
      this.clauses.flatMap(({ stance, looseCount }) =>
        looseCount !== null && stances.includes(stance) ? [looseCount] : [],
      );
    const [counts = []] = [said('asked'), said('faulty', 'unknown'), said('listed')].filter(
      (found) => found.length > 0,
    );
    if (
      new Set(counts).size > 1 ||
      (counts.length > 1 && counts[0] === 1 && this.says(/\bother|another/))
    )
      return 'vague';
    return counts[0] ?? (said('kept', 'praised').length > 0 ? 'vague' : null);
  }
}

const addition = /\b(?:also|too$|as well|too please|in addition|forgot|add)\b/;

/** The items that one message asks for; empty when it names none, null when it is not certain. */
function wantedPicks(message: Message): Pick[] | null {
  const asked = message.picks('asked');
  const faulty = message.picks('faulty');
  const listed = message.picks('listed');
  const firm = [...asked, ...faulty, ...listed];
  const outside = (picks: Pick[], others: Pick[]): Pick[] =>
    picks.filter((pick) => !others.some((other) => overlaps(pick, other)));
  const limited = message.clauses.some(
    (clause) =>
      clause.stance === 'asked' && clause.words.some((word) => word === 'only' || word === 'just'),
  );
  if (asked.length > 0 && limited) return asked;

  const setAside = message.picks('kept', 'praised');
  const unexplained = outside(message.picks('unknown'), [...firm, ...setAside]).filter(
    (pick) => pick.candidates.length > 0 || firm.length === 0,
  );
  if (firm.length > 0) {
    if (unexplained.length > 0) return null;
    if (asked.length === 0) return firm;
    // "The mug and the lamp are broken, refund the mug" may or may not mean the lamp too.
    return outside(faulty, asked).length > 0 && !message.says(addition) ? null : firm;
  }

  const named = [...unexplained, ...outside(message.picks('recounted'), setAside)];
  const isOneThing = named.every(
    (pick) => named[0] === pick || (named[0] !== undefined && overlaps(pick, named[0])),
  );
  const meansAll = message.looseCount() !== null || message.says(/\b(?:them|they|theyre)\b/);
  return isOneThing || meansAll ? named : null;
}

function merged(earlier: Wish, picks: Pick[], message: Message): Wish {
  const adds = message.says(addition) || message.clauses[0]?.joint === 'and';
  if (earlier.kind === 'everything' && adds) {
    return {
      kind: 'everything',
      kept: earlier.kept.filter((old) => !picks.some((pick) => overlaps(old, pick))),
    };
  }
  if (earlier.kind === 'unclear' && adds) return unclear;
  if (earlier.kind !== 'picked') return { kind: 'picked', picks };

  // "The blue one" settles which mug was meant, and leaves the rest of the request standing.
  const open = earlier.picks.filter((pick) => unitsOfPick(pick) === null);
  const narrowed = picks.map((pick) => {
    const shared = pick.candidates.filter((named) =>
      open.some((old) => old.candidates.includes(named)),
    );
    return shared.length > 0 ? { ...pick, candidates: shared } : pick;
  });
  const settles =
    narrowed.every((pick) => open.some((old) => overlaps(old, pick))) &&
    !message.says(/\b(?:only|just) the\b/);
  const others = earlier.picks.filter(
    (old) =>
      ![...narrowed, ...message.picks('kept', 'praised')].some((pick) => overlaps(old, pick)),
  );
  if (adds || settles) return { kind: 'picked', picks: [...others, ...narrowed] };
  // "The lamp is broken" after a request for the mug may add to it or replace it.
  const corrects =
    message.picks('listed').length > 0 ||
    message.says(/\b(?:only|just|meant?|actually|instead|sorry|not|no)\b/);
  return corrects || others.every((old) => old.candidates.length === 0)
    ? { kind: 'picked', picks: narrowed }
    : unclear;
}

function afterCount(earlier: Wish, count: Count, message: Message, index: NameIndex): Wish {
  const isOpen = selectionOf(earlier, index).kind === 'unclear';
  const isBare = message.clauses.every((clause) => clause.words.every(isFiller));
  const picks = earlier.kind === 'picked' ? earlier.picks : index.lines.map(allOf);
  const isWholeOrder = earlier.kind !== 'picked' && index.lines.length > 1;
  if (
    isWholeOrder &&
    count === 'every' &&
    (isBare || message.says(/\b(?:all of them|them all|all (?:are|were))\b/))
  )
    return { kind: 'everything', kept: [] };
  // A bare "2" may be the second item of the list in our question.
  if (isWholeOrder && (typeof count === 'number' || count === 'every')) return unclear;
  const open = picks.filter((pick) => unitsOfPick(pick) === null);
  const subject = isOpen && open.length === 1 ? open : picks;
  const counted = withCount(subject, count);
  return counted
    ? { kind: 'picked', picks: [...picks.filter((pick) => !subject.includes(pick)), ...counted] }
    : unclear;
}

function afterKeeping(earlier: Wish, message: Message, index: NameIndex): Wish {
  const setAside = message.picks('kept', 'praised').filter((pick) => pick.candidates.length > 0);
  if (setAside.length === 0) return earlier;
  if (earlier.kind === 'everything')
    return { kind: 'everything', kept: [...earlier.kept, ...setAside] };
  if (earlier.kind !== 'picked') {
    // "The mug is lovely, but too small" is still about the order's only line.
    return index.lines.length === 1 && message.picks('kept').length === 0 ? earlier : unclear;
  }
  if (setAside.some((pick) => typeof pick.count === 'number')) return unclear;
  const picks = earlier.picks
    .map((old) => ({
      ...old,
      candidates: old.candidates.filter(
        (named) => !setAside.some((pick) => pick.candidates.includes(named)),
      ),
    }))
    .filter((pick, at) => pick.candidates.length > 0 || earlier.picks[at]?.candidates.length === 0);
  return { kind: 'picked', picks };
}

function afterMessage(earlier: Wish, message: Message, index: NameIndex): Wish {
  if (message.picks('doubtful').length > 0 || message.wholeOrder('doubtful')) return unclear;
  const kept = message.picks('kept', 'praised');
  const picks = wantedPicks(message);

  if (message.wholeOrder('asked', 'listed', 'faulty')) {
    const isExplicit = message.wholeOrder('asked') || message.says(/everything else/);
    const named = message.picks('asked', 'faulty', 'listed');
    const scoped = message.clauses.some(
      (clause) => clause.wholeOrder && clause.mentions.length > 0 && clause.stance === 'asked',
    );
    const refused = message.wholeOrder('kept');
    if (!refused && (scoped || (!isExplicit && named.length > 0))) return unclear;
    if (!refused) return { kind: 'everything', kept };
  }
  if (picks === null) return unclear;

  const count = message.looseCount();
  if (picks.length === 0) {
    const wish = afterKeeping(earlier, message, index);
    if (count !== null) return afterCount(wish, count, message, index);
    return message.says(/\b(?:other|first|second|third|last|cheaper|expensive) ones?\b/)
      ? unclear
      : wish;
  }

  const contradicted = message
    .picks('kept')
    .some((pick) =>
      picks.some((other) => overlaps(pick, other) && typeof other.count !== 'number'),
    );
  if (contradicted) return unclear;
  const needsCount = count !== null && !message.picks('asked').some((pick) => pick.count !== null);
  const counted = needsCount ? withCount(picks, count) : picks;
  return counted === null ? unclear : merged(earlier, counted, message);
}

function unitsOfPick(pick: Pick): number | null {
  const named = lineOf(pick);
  return named ? unitsOf(pick, named) : null;
}

/** Units by line. Two mentions of one line must agree, unless only one of them gives a count. */
function unitsByLine(picks: Pick[]): Map<NamedLine, number> | null {
  const units = new Map<NamedLine, number>();
  for (const pick of picks) {
    const repeats = (other: Pick): boolean => overlaps(pick, other) && lineOf(other) !== undefined;
    if (pick.candidates.length > 1 && !pick.plural && picks.filter(repeats).length === 1) continue;
    if (
      pick.count === null &&
      lineOf(pick) &&
      picks.some((other) => other.count !== null && repeats(other))
    )
      continue;
    const named = lineOf(pick);
    const count = unitsOfPick(pick);
    if (named === undefined || count === null || (units.get(named) ?? count) !== count) return null;
    units.set(named, count);
  }
  return units;
}

function selectionOf(wish: Wish, index: NameIndex): ItemMatch {
  if (wish.kind === 'unclear' || (wish.kind === 'unnamed' && index.lines.length > 1))
    return unclear;
  if (wish.kind === 'everything' && wish.kept.length === 0)
    return { kind: 'matched', items: 'all' };

  const units = unitsByLine(
    wish.kind === 'unnamed'
      ? index.lines.map(allOf)
      : wish.kind === 'picked'
        ? wish.picks
        : wish.kept,
  );
  if (units === null) return unclear;
  const items = index.lines
    .map((named) => {
      const count = units.get(named) ?? 0;
      return {
        lineId: named.line.id,
        quantity: wish.kind === 'everything' ? named.line.remaining - count : count,
      };
    })
    .filter((item) => item.quantity > 0);
  return items.length > 0 ? { kind: 'matched', items } : unclear;
}

/**
 * Decides which lines, and how many units, the customer's messages (oldest first) ask for.
 * Money follows from the answer, so anything short of certain is `unclear`.
 */
export function matchItems(mentions: readonly string[], lines: readonly OrderLine[]): ItemMatch {
  if (lines.length === 0 || mentions.length > mostMessages) return unclear;
  const index = new NameIndex(lines);
  let wish: Wish = { kind: 'unnamed' };
  for (const text of mentions) {
    const compact = text.length > longestMessage ? text.replace(/\s+/g, ' ') : text;
    wish =
      compact.length > longestMessage
        ? unclear
        : afterMessage(wish, new Message(readClauses(index, compact)), index);
  }
  return selectionOf(wish, index);
}
