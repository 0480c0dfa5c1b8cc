import { fold, wordsOf } from '../words.js';
import { countOf, isFiller, itemMentions, type Count, type ItemMention } from './item-mentions.js';
import { joinInitials, singular, type NameIndex } from './line-names.js';
import * as vocabulary from './vocabulary.js';

/**
 * What a clause says of its items. `listed` has no verb ("and the lamp"), `recounted` only tells
 * what was bought, and `doubtful` could belong to either of two neighbours that disagree.
 */
export type Stance =
  'asked' | 'faulty' | 'kept' | 'praised' | 'recounted' | 'listed' | 'unknown' | 'doubtful';

export interface Clause {
  words: string[];
  /** What joins it to the clause before. */
  joint: 'and' | 'comma' | 'but' | 'except' | 'stop';
  stance: Stance;
  mentions: ItemMention[];
  wholeOrder: boolean;
  /** A count with no product beside it: "one is broken", "both of them". */
  looseCount: Count | null;
}

const joints: Record<string, Clause['joint']> = {
  and: 'and',
  '&': 'and',
  '+': 'and',
  plus: 'and',
  und: 'and',
  et: 'and',
  or: 'and',
  ',': 'comma',
  but: 'but',
  however: 'but',
  though: 'but',
  although: 'but',
  while: 'but',
  whereas: 'but',
  aber: 'but',
  mais: 'but',
  pero: 'but',
  except: 'except',
};
const boundary =
  /([,.;:!?\n()&+]| - |[–—]|\b(?:and|plus|und|et|but|however|though|although|while|whereas|aber|mais|pero|except|because|since|so|which)\b)/;
const longestClause = 60;

/** Rewrites the many ways of saying a thing into one, and removes numbers that count nothing. */
function simplify(message: string): string {
  return joinInitials(fold(message))
    .replace(/\b(?:thanks?(?: you)? for|tried|checked|done) everything\b/g, ' ')
    .replace(/\b(?:order(?: number| no)?|ord)[ #:-]{0,3}\d{3,20}\b|#\d{1,20}/g, ' ref ')
    .replace(
      /[$€£] ?\d[\d.,]{0,12}|\d{1,9}(?:[.,/:]\d{1,4}){1,2}|\b(?:\d{1,9}|one|two|three|few|couple of|several) ?(?:[%€$]|(?:days?|weeks?|months?|hours?|minutes?|times?|uses?|wash(?:es)?|dollars?|euros?|pounds?|star)\b)/g,
      ' ',
    )
    .replace(/\bin (?:one|two|three|\d{1,3}|several|many) pieces?\b|\bin half\b/g, (phrase) =>
      phrase.includes('one') ? 'intact' : 'broken',
    )
    .replace(/\b(?:at all|no one|first of all|all the best|many thanks|all good)\b/g, ' ')
    .replace(/\b(?:as well as|along with|together with)\b/g, 'and')
    .replace(vocabulary.exception, 'except')
    .replace(/\b(everything|all|all of it|whole order|all items) but\b/g, '$1 except')
    .replace(/\ball except\b/g, 'everything except')
    .replace(/\b(?:instead of|rather than)\b/g, ', not')
    .replace(
      /(?<!\b(?:is|are|was|were|its|do|does|did|but|and|have|has|am|im)) not (?=the |my |for the )/g,
      ', not ',
    )
    .replace(vocabulary.wholeOrder, (phrase) =>
      /else|rest/.test(phrase) ? 'everything else' : 'everything',
    );
}

function stanceOf(words: string[], mentions: ItemMention[]): Stance {
  // A name such as "Fine liner" or "Chip bowl" says nothing about the item's state.
  const rest = words.filter((_, at) => !mentions.some(({ start, end }) => at >= start && at < end));
  const text = rest.join(' ');
  if (vocabulary.keeps.test(text) || text === 'not') return 'kept';
  if (vocabulary.asks.test(text)) return 'asked';
  const praise = vocabulary.praises.exec(text)?.[0];
  if (vocabulary.complains.test(praise ? text.replace(praise, '') : text))
    return praise && mentions.length > 1 ? 'doubtful' : 'faulty';
  if (praise) return 'praised';
  if (vocabulary.recounts.test(text)) return 'recounted';
  return rest.every((word) => isFiller(word) || word === 'everything' || word === 'else')
    ? 'listed'
    : 'unknown';
}

function looseCountOf(words: string[]): Count | null {
  const isAnswer = words.every(isFiller);
  for (const [at, word] of words.entries()) {
    const count = countOf(word);
    const [previous = '', next = ''] = [words[at - 1], words[at + 1]];
    if (
      count === null ||
      (word === 'one' &&
        /^(?:the|this|that|new|wrong|another|other|right|different|first|second|last|which)$/.test(
          previous,
        ))
    )
      continue;
    if (
      /^\d{3}$/.test(word) ||
      (/^(?:number|no|option|item|line|size)$/.test(previous) && word !== 'both' && /\d/.test(word))
    )
      continue;
    const standsAlone =
      /^(?:|of|is|are|was|were|has|have|had|arrived|came|broke|broken|damaged|doesnt|dont|please|back|refunded|items?|units?|pairs?)$/.test(
        next,
      );
    if (
      isAnswer ||
      (standsAlone &&
        (count !== 'every' || next !== '' || /^(?:them|refund|return)$/.test(previous)))
    )
      return count;
  }
  return null;
}

function split(index: NameIndex, message: string): Clause[] {
  const clauses: Clause[] = [];
  let joint: Clause['joint'] = 'stop';
  for (const [position, part] of simplify(index.withoutJointsInNames(message))
    .split(boundary)
    .entries()) {
    if (position % 2 === 1) {
      joint =
        part === '\n' || part === ':' ? 'comma' : (joints[part] ?? (part === '(' ? joint : 'stop'));
      continue;
    }
    const allWords = wordsOf(part);
    for (let from = 0; from < allWords.length; from += longestClause) {
      const words = allWords.slice(from, from + longestClause);
      const mentions = itemMentions(index, words);
      const wholeOrder = words.includes('everything');
      const looseCount = mentions.length === 0 && !wholeOrder ? looseCountOf(words) : null;
      clauses.push({
        words,
        joint,
        stance: stanceOf(words, mentions),
        mentions,
        wholeOrder,
        looseCount,
      });
    }
  }
  return clauses;
}

function namesItems(clause: Clause | undefined): clause is Clause {
  return clause !== undefined && (clause.mentions.length > 0 || clause.wholeOrder);
}

/** "Refund the mug and the thingamajig": the second is a product, though we know no such word. */
function markUnknownProducts(clauses: Clause[]): void {
  clauses.forEach((clause, at) => {
    const [article = '', noun = '', ...rest] = clause.words;
    const next = clauses[at + 1];
    const inList =
      (clause.joint === 'and' && namesItems(clauses[at - 1])) ||
      (next?.joint === 'and' && namesItems(next) && rest.length === 0);
    const isNounPhrase =
      /^(?:the|my)$/.test(article) &&
      noun !== '' &&
      !isFiller(noun) &&
      (rest.length <= 1 || rest.slice(0, 2).includes('are'));
    const isKnown = clause.words.some((word) => vocabulary.otherNouns.has(singular(word)));
    if (!inList || !isNounPhrase || isKnown || namesItems(clause)) return;
    clause.mentions.push({
      candidates: [],
      count: null,
      plural: false,
      indefinite: false,
      start: 1,
      end: 2,
    });
    if (clause.stance === 'unknown') clause.stance = 'listed';
  });
}

const opposites: Partial<Record<Stance, Stance>> = {
  praised: 'faulty',
  kept: 'asked',
  recounted: 'faulty',
};

/** Gives each item of a list the verb of that list, which stands before or after it. */
function shareVerbs(clauses: Clause[]): void {
  const isListed = (clause: Clause | undefined): boolean =>
    namesItems(clause) && clause.stance === 'listed';
  const joinsList = (clause: Clause | undefined): boolean =>
    clause?.joint === 'and' || clause?.joint === 'comma';

  for (let first = 0; first < clauses.length; first += 1) {
    const clause = clauses[first];
    const before = clauses[first - 1];
    if (clause?.joint === 'except' && namesItems(clause)) {
      // "Except the lamp, refund everything" and "refund everything except the lamp" both keep it.
      const rule = before?.stance ?? 'listed';
      if (clause.stance === 'listed' || clause.stance === 'unknown')
        clause.stance = opposites[rule] ?? 'kept';
      else if (rule === 'listed' && before?.wholeOrder)
        [before.stance, clause.stance] = [clause.stance, opposites[clause.stance] ?? 'kept'];
    }
    if (!isListed(clause)) continue;

    let end = first + 1;
    while (isListed(clauses[end]) && joinsList(clauses[end])) end += 1;
    const after = clauses[end];
    const list = clauses.slice(first, end);
    const left =
      joinsList(clause) &&
      before &&
      (namesItems(before) || before.stance !== 'unknown') &&
      before.stance !== 'listed'
        ? before.stance
        : null;
    const opensWithItem =
      namesItems(after) && after.words.slice(0, after.mentions[0]?.start ?? 0).every(isFiller);
    const right = after?.joint === 'and' && opensWithItem ? after.stance : null;
    const closed = list.at(-1)?.joint === 'and';
    const answersAlone =
      clause?.joint === 'comma' && !closed && (left === 'kept' || left === 'praised');
    let stance = answersAlone ? right : (left ?? right);
    if (left && right && left !== right && namesItems(before) && !(closed && left === 'recounted'))
      stance = 'doubtful';
    else if (right && !namesItems(before)) stance = right;
    for (const item of list) item.stance = stance ?? 'listed';
    first = end - 1;
  }
}

/** "I got the lamp. It's fine": a clause that names nothing speaks of the items before it. */
function followPronouns(clauses: Clause[]): void {
  let subject: Clause | undefined;
  for (const clause of clauses) {
    if (namesItems(clause)) {
      subject = clause;
      continue;
    }
    const refersBack =
      clause.words.some((word) => /^(?:it|its|them|they|theyre)$/.test(word)) ||
      /^(?:is|was|are|were|works)$/.test(clause.words[0] ?? '');
    if (subject === undefined || !refersBack) continue;
    const undecided = subject.stance === 'unknown' || subject.stance === 'listed';
    if (
      clause.stance === 'kept' ||
      (undecided && ['praised', 'faulty', 'asked'].includes(clause.stance))
    )
      subject.stance = clause.stance;
    else if (
      subject.stance === 'praised' &&
      clause.joint === 'but' &&
      (clause.stance === 'faulty' || clause.stance === 'asked')
    )
      subject.stance = clause.stance;
  }
}

export function readClauses(index: NameIndex, message: string): Clause[] {
  const clauses = split(index, message);
  markUnknownProducts(clauses);
  shareVerbs(clauses);
  followPronouns(clauses);
  return clauses;
}
