import type { ItemSelection } from '@makegood/contracts';
import { fold } from '../words.js';
import { hasUnreadLimit } from './cancellations.js';
import { readClauses } from './item-clauses.js';
import type { Count } from './item-mentions.js';
import { ItemMessage } from './item-message.js';
import { NameIndex, type NamedLine, type OrderLine } from './line-names.js';
import { allOf, outside, overlaps, unitsByLine, unitsOf, withCount, type Pick } from './picks.js';

export type ItemMatch = { kind: 'matched'; items: ItemSelection } | { kind: 'unclear' };

/** Beyond these we could not be sure of having read every correction. */
const longestMessage = 10_000;
const mostMessages = 50;
const mostMentions = 100;

/** What the customer wants so far. `unnamed` is a request that has named no item yet. */
type Wish =
  | { kind: 'unnamed' }
  | { kind: 'unclear' }
  | { kind: 'everything'; kept: Pick[] }
  | { kind: 'picked'; picks: Pick[] };

const unclear = { kind: 'unclear' } as const;

const partOfOrder =
  /\bpart(?:ial)? (?:of|refund)|\bhalf\b|\b(?:other|first|second|third|last|cheaper|expensive) (?:ones?|items?)\b|\b(?:an|one) item\b|\bsomething (?:is|was) missing/;
const onlyShipping =
  /\b(?:refund|reimburse)(?: me)?(?: just| only)?(?: for)? (?:the|my) (?:shipping|postage|delivery (?:fee|charge|cost)|difference)|\b(?:shipping|postage)(?: fee| cost)? (?:back|refunded)/;

function picked(picks: Pick[] | null): Wish {
  return picks === null ? unclear : { kind: 'picked', picks };
}

function afterPicks(earlier: Wish, picks: Pick[], message: ItemMessage): Wish {
  if (earlier.kind === 'everything' && message.adds)
    return { kind: 'everything', kept: outside(earlier.kept, picks) };
  if (
    earlier.kind === 'everything' &&
    message.picks('asked', 'listed').length === 0 &&
    !message.corrects
  )
    return unclear;
  if (earlier.kind === 'unclear' && message.adds) return unclear;
  if (earlier.kind !== 'picked') return picked(picks);

  // "The blue one" settles which mug was meant, and leaves the rest of the request standing.
  const open = earlier.picks.filter((pick) => unitsOf(pick) === null);
  const narrowed = picks.map((pick) => {
    const shared = pick.candidates.filter((named) =>
      open.some((old) => old.candidates.includes(named)),
    );
    return shared.length > 0 ? { ...pick, candidates: shared } : pick;
  });
  const settles = outside(narrowed, open).length === 0 && !message.says(/\b(?:only|just) the\b/);
  const others = outside(earlier.picks, [...narrowed, ...message.setAside]);
  if (message.adds || settles) return picked([...others, ...narrowed]);

  // "The lamp is broken" after a request for the mug may add to it or replace it.
  const replaces =
    message.corrects ||
    message.picks('listed').length > 0 ||
    others.every((old) => old.candidates.length === 0);
  return replaces ? picked(narrowed) : unclear;
}

function afterCount(earlier: Wish, count: Count, message: ItemMessage, lines: NamedLine[]): Wish {
  if (earlier.kind !== 'picked' && lines.length > 1) {
    const meansAll =
      message.isBare || message.says(/\b(?:all of them|them all|all (?:are|were))\b/);
    if (count === 'every' && meansAll) return { kind: 'everything', kept: [] };
    // A bare "2" may be the second item of the list in our question.
    if (count !== 'both') return unclear;
  }
  const picks = earlier.kind === 'picked' ? earlier.picks : lines.map(allOf);
  const open = picks.filter((pick) => unitsOf(pick) === null);
  const subject = open.length === 1 ? open : picks;
  const counted = withCount(subject, count);
  return picked(counted && [...outside(picks, subject), ...counted]);
}

function afterKeeping(earlier: Wish, message: ItemMessage, lines: NamedLine[]): Wish {
  const setAside = message.setAside.filter((pick) => pick.candidates.length > 0);
  if (setAside.length === 0) return earlier;
  if (earlier.kind === 'everything')
    return { kind: 'everything', kept: [...earlier.kept, ...setAside] };
  if (setAside.some((pick) => typeof pick.count === 'number')) return unclear;
  // "The mug is nice, I just changed my mind" is still about the order's only line.
  if (lines.length === 1 && message.picks('kept').length === 0)
    return earlier.kind === 'unnamed' ? picked(setAside) : earlier;
  if (earlier.kind !== 'picked') return unclear;

  const keptLines = setAside.flatMap((pick) => pick.candidates);
  return picked(
    earlier.picks.flatMap((old) => {
      const candidates = old.candidates.filter((named) => !keptLines.includes(named));
      return candidates.length === 0 && old.candidates.length > 0 ? [] : [{ ...old, candidates }];
    }),
  );
}

function afterWholeOrder(message: ItemMessage, lines: NamedLine[]): Wish {
  // "Everything I paid for the lamp" is not the whole order.
  if (message.clauses.some((clause) => clause.wholeOrder && clause.mentions.length > 0))
    return unclear;
  const named = message.picks('asked', 'faulty', 'listed');
  if (!message.says(/everything else/)) {
    const isCertain = message.wholeOrder('asked') || named.length === 0;
    return isCertain ? { kind: 'everything', kept: message.setAside } : unclear;
  }
  // "The rest" is what is left beside the items named, or after an earlier refund.
  const kept = [...message.setAside, ...message.picks('recounted', 'unknown')];
  const partlyRefunded = lines.some(({ line }) => line.remaining < line.quantity);
  const isCertain = named.length > 0 ? message.adds : kept.length > 0 || partlyRefunded;
  return isCertain ? { kind: 'everything', kept } : unclear;
}

function afterCancellation(earlier: Wish, message: ItemMessage): Wish {
  // Beside a named item, in this message or before it, "the order" may be loose talk for that item.
  const named = message.picks('asked', 'faulty', 'listed', 'unknown', 'recounted', 'praised');
  if (named.length > 0 || earlier.kind === 'picked' || hasUnreadLimit(message.clauses))
    return unclear;
  if (message.says(partOfOrder) || message.wholeOrder('kept')) return unclear;
  const keptBefore = earlier.kind === 'everything' ? earlier.kept : [];
  return { kind: 'everything', kept: [...keptBefore, ...message.picks('kept')] };
}

function afterMessage(earlier: Wish, message: ItemMessage, lines: NamedLine[]): Wish {
  if (message.isDoubtful) return unclear;
  if (message.wholeOrder('asked', 'listed', 'faulty') && !message.wholeOrder('kept'))
    return afterWholeOrder(message, lines);
  if (message.cancelsOrder && lines.length > 1) return afterCancellation(earlier, message);

  const picks = message.wanted();
  const count = message.looseCount;
  if (picks === null) return unclear;
  if (picks.length === 0) {
    const wish = afterKeeping(earlier, message, lines);
    if (count !== null) return afterCount(wish, count, message, lines);
    return message.says(partOfOrder) || message.says(onlyShipping) ? unclear : wish;
  }

  const uncounted = picks.filter((pick) => typeof pick.count !== 'number');
  const contradicted = message
    .picks('kept')
    .some((kept) => uncounted.some((pick) => overlaps(kept, pick)));
  const restInQuestion =
    message.wholeOrder('unknown') && message.picks('asked', 'faulty').length === 0;
  if (
    contradicted ||
    restInQuestion ||
    (message.says(onlyShipping) && message.picks('asked').length === 0)
  )
    return unclear;

  const hasOwnCount = message.picks('asked', 'faulty').some((pick) => pick.count !== null);
  const countAsked = message.clauses.some(
    (clause) => clause.stance === 'asked' && clause.looseCount !== null,
  );
  const counted = count !== null && (countAsked || !hasOwnCount) ? withCount(picks, count) : picks;
  return counted === null ? unclear : afterPicks(earlier, counted, message);
}

function selection(
  lines: NamedLine[],
  picks: Pick[],
  quantityOf: (line: OrderLine, units: number) => number,
): ItemMatch {
  const units = unitsByLine(picks);
  if (units === null) return unclear;
  const items = lines
    .map((named) => ({
      lineId: named.line.id,
      quantity: quantityOf(named.line, units.get(named) ?? 0),
    }))
    .filter((item) => item.quantity > 0);
  return items.length > 0 ? { kind: 'matched', items } : unclear;
}

function matchOf(wish: Wish, lines: NamedLine[]): ItemMatch {
  switch (wish.kind) {
    case 'unclear':
      return unclear;
    case 'unnamed':
      return lines.length === 1 ? matchOf(picked(lines.map(allOf)), lines) : unclear;
    case 'picked':
      return selection(lines, wish.picks, (_, units) => units);
    case 'everything':
      if (wish.kept.length === 0) return { kind: 'matched', items: 'all' };
      return selection(lines, wish.kept, (line, kept) => line.remaining - kept);
  }
}

function readMessage(index: NameIndex, text: string): ItemMessage | null {
  if (text.length > longestMessage) return null;
  const folded = fold(text);
  if (folded.length > longestMessage) return null;
  const clauses = readClauses(index, folded);
  return clauses.flatMap((clause) => clause.mentions).length > mostMentions
    ? null
    : new ItemMessage(clauses);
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
    const message = readMessage(index, text);
    wish = message === null ? unclear : afterMessage(wish, message, index.lines);
  }
  return matchOf(wish, index.lines);
}
