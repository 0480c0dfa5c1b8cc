import { contradicts, descriptionAfter, fitting } from './descriptions.js';
import { singular, standardWord, type NamedLine, type NameIndex } from './line-names.js';
import * as vocabulary from './vocabulary.js';

/** How many the customer said: a number, or a word that depends on how many were ordered. */
export type Count = number | 'both' | 'every' | 'vague';

export interface ItemMention {
  /** Several when the words fit them equally; none when the order holds no such thing. */
  candidates: NamedLine[];
  count: Count | null;
  plural: boolean;
  /** "Mugs" with no "the" or "my" before it. */
  indefinite: boolean;
  /** The words of the clause that it covers. */
  start: number;
  end: number;
}

const { colours, determiners, fillers, sizes, unitWords } = vocabulary;

export function countOf(word: string): Count | null {
  const digits = /^x?(\d{1,9})x?$/.exec(word)?.[1];
  if (digits !== undefined) return Number(digits);
  if (vocabulary.bothWords.has(word)) return 'both';
  if (vocabulary.everyWords.has(word)) return 'every';
  return vocabulary.vagueCounts.has(word) ? 'vague' : (vocabulary.counts.get(word) ?? null);
}

export function isFiller(word: string): boolean {
  return (
    fillers.has(word) || determiners.has(word) || unitWords.has(word) || countOf(word) !== null
  );
}

const endsPhrase =
  /^(?:for|is|are|was|were|refund|return|to|in|on|with|order|ref|days?|weeks?|about|ordered|bought)$/;

/** A number that is part of a size counts nothing: "size 9", "13 inch". */
function countAt(words: string[], at: number): Count | null {
  const isSize = words[at - 1] === 'size' || vocabulary.measures.has(words[at + 1] ?? '');
  return isSize ? null : countOf(words[at] ?? '');
}

/** Reads leftwards, so that in "two of the three mugs" the outer number wins. */
function countBefore(words: string[], start: number, floor: number): Count | null {
  let count: Count | null = null;
  let adjectives = 0;
  for (let index = start - 1; index >= Math.max(floor, start - 7); index -= 1) {
    const word = words[index] ?? '';
    const found = countAt(words, index);
    if (found !== null) {
      if (count === null || words[index + 1] === 'of' || words[index + 1] === 'out') count = found;
    } else if (determiners.has(word)) {
      const continues =
        words[index - 1] === 'of' || typeof countOf(words[index - 1] ?? '') === 'string';
      if (!continues) break;
    } else if (word !== 'of' && word !== 'out' && !unitWords.has(word)) {
      adjectives += 1;
      if (count !== null || adjectives > 2 || endsPhrase.test(word)) break;
    }
  }
  return count;
}

function countAfter(words: string[], end: number): Count | null {
  const [next = '', second = ''] = words.slice(end, end + 2);
  if (/^x\d/.test(next)) return countOf(next);
  return /^(?:x|qty|quantity)$/.test(next) ? countOf(second) : null;
}

/** The lines that a run of name words fits best, or null if the words are about something else. */
function candidatesFor(
  index: NameIndex,
  words: string[],
  start: number,
  end: number,
): NamedLine[] | null {
  const run = words.slice(start, end).map((word) => index.meanings(word));
  const scored = index.lines.map((named) => ({
    named,
    shared: run.filter((meanings) => meanings.some((word) => named.words.has(word))).length,
    namesProduct: run.every((meanings) => meanings.some((word) => named.product.has(word))),
    namesHead: run.some((meanings) => meanings.includes(named.head)),
    endsOnHead: run.at(-1)?.includes(named.head) ?? false,
  }));

  // "Water" in "water damage" is no bottle; a describing word names a line only with no noun after it.
  const next = words[end] ?? '';
  const isWholeAnswer = words.every((word, at) => (at >= start && at < end) || isFiller(word));
  const previous = words[start - 1] ?? '';
  const isPlace = vocabulary.placeWords.has(words[start - 2] ?? '');
  const isSubject =
    determiners.has(previous) &&
    !isPlace &&
    /^(?:|is|are|was|were|arrived|came|doesnt|has|i|from|please)$/.test(next);
  const isProduct = vocabulary.commonGoods.has(standardWord(singular(words[end - 1] ?? '')));
  const standsAlone =
    isWholeAnswer ||
    /^ones?$/.test(next) ||
    (isSubject && !vocabulary.otherNouns.has(words[end - 1] ?? '')) ||
    (isProduct && !isPlace && !vocabulary.otherNouns.has(next));
  const plausible = scored.filter(
    ({ shared, namesHead }) => namesHead || shared >= (standsAlone ? 1 : 2),
  );
  if (plausible.length === 0) return null;
  // "My laptop" is not the "Backpack (navy, laptop)", though "the laptop one" is.
  const noun = run.at(-1) ?? [];
  const isOnlyAVariant = plausible.every(
    ({ named, namesHead }) => !namesHead && !noun.some((word) => named.product.has(word)),
  );
  if (isProduct && isOnlyAVariant && !/^ones?$/.test(next)) return [];

  const rank = (each: (typeof scored)[number]): number =>
    each.shared * 8 +
    (each.endsOnHead ? 4 : 0) +
    (each.namesHead ? 2 : 0) +
    (each.namesHead && each.namesProduct ? 1 : 0);
  const best = Math.max(...plausible.map(rank));
  const describing = words.slice(Math.max(0, start - 1), end);
  // In "the lamp table" or "the phone charger" the last noun is the product.
  if (vocabulary.commonGoods.has(standardWord(singular(next))) && !isFiller(next)) return [];
  return plausible
    .filter((each) => rank(each) === best && !contradicts(each.named, describing))
    .map((each) => each.named);
}

function isAbsentProduct(words: string[], at: number): boolean {
  if (
    !vocabulary.commonGoods.has(standardWord(singular(words[at] ?? ''))) ||
    vocabulary.otherNouns.has(words[at] ?? '')
  )
    return false;
  const article = words
    .slice(0, at)
    .findLastIndex((word) => determiners.has(word) || countOf(word) !== null);
  if (article < 0) return words.every((word, index) => index === at || isFiller(word));
  return at - article <= 3 && !vocabulary.placeWords.has(words[article - 1] ?? '');
}

function categoryCandidates(index: NameIndex, words: string[], at: number): NamedLine[] | null {
  const word = singular(words[at] ?? '');
  const isNoun =
    determiners.has(words[at - 1] ?? '') && !vocabulary.placeWords.has(words[at - 2] ?? '');
  const named = isNoun
    ? index.lines.filter(({ line }) => singular(line.category?.toLowerCase() ?? '') === word)
    : [];
  return named.length > 0 ? named : null;
}

/** The products that one clause names, in order. `bracketAt` gives a description before a word. */
export function itemMentions(
  index: NameIndex,
  words: string[],
  bracketAt: (position: number) => string[] | undefined,
): ItemMention[] {
  const isNameWord = (at: number): boolean =>
    at < words.length && index.meanings(words[at] ?? '').length > 0;
  const mentions: ItemMention[] = [];
  for (let start = 0; start < words.length; start += 1) {
    let end = start + 1;
    let candidates: NamedLine[] | null;
    if (isNameWord(start) && countAt(words, start) === null) {
      // A run goes on only while one line has all its words, so "mug lamp" is two mentions.
      const fitsOneLine = (to: number): boolean =>
        index.lines.some((named) =>
          words
            .slice(start, to)
            .every((word) => index.meanings(word).some((meaning) => named.words.has(meaning))),
        );
      while (isNameWord(end) && !bracketAt(end) && fitsOneLine(end + 1)) end += 1;
      candidates = candidatesFor(index, words, start, end);
      const describing = words
        .slice(start, end)
        .every((word) => colours.has(word) || sizes.has(word));
      if (describing && isNameWord(end)) candidates = null;
    } else {
      candidates =
        categoryCandidates(index, words, start) ?? (isAbsentProduct(words, start) ? [] : null);
    }
    if (candidates === null) continue;

    const floor = mentions.at(-1)?.end ?? 0;
    const nouns = words.slice(start, words[end] === 'ones' ? end + 1 : end);
    mentions.push({
      candidates: fitting(candidates, bracketAt(end) ?? descriptionAfter(words, end, candidates)),
      count: countAfter(words, end) ?? countBefore(words, start, floor),
      plural: nouns.some((word) => singular(word) !== word),
      indefinite: !words
        .slice(Math.max(floor, start - 3), start)
        .some((word) => determiners.has(word)),
      start,
      end,
    });
    start = end - 1;
  }
  return mentions;
}
