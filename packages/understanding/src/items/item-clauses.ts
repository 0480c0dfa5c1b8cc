import { wordSet, wordsOf } from '../words.js';
import { namesItems, type Clause, type Stance } from './clause.js';
import { descriptionMark, liftDescriptions } from './descriptions.js';
import { countRepeats, shareVerbs } from './item-lists.js';
import { countOf, isFiller, itemMentions, type Count, type ItemMention } from './item-mentions.js';
import { singular, type NameIndex } from './line-names.js';
import { plainWording } from './plain-wording.js';
import { markUnknownEntries, markUnknownProducts, markUnknownSubject } from './unknown-products.js';
import * as vocabulary from './vocabulary.js';

type Place = Pick<Clause, 'joint' | 'sentence'>;

const andWords = wordSet('and & + plus und et');
const butWords = wordSet('but however though although while whereas aber mais pero');
const boundary =
  /([,.;:!?\n()&+]| - |[–—]|\b(?:and|plus|und|et|but|however|though|although|while|whereas|aber|mais|pero|except|because|since|so|which)\b)/;
const longestClause = 60;

function jointOf(mark: string): Clause['joint'] {
  if (andWords.has(mark)) return 'and';
  if (butWords.has(mark)) return 'but';
  if (mark === 'except') return 'except';
  if (mark === ':') return 'colon';
  return /^[,\n]$/.test(mark) ? 'comma' : 'stop';
}

/** "The mug or the lamp", "the mug that came with the lamp", "one or two mugs". */
function isAmbiguous(words: string[], mentions: ItemMention[]): boolean {
  const text = words.join(' ');
  if (mentions.length > 0 && /\b(?:one|two|\d) or (?:two|three|more|\d)\b/.test(text)) return true;
  return mentions.some((mention, at) => {
    const link = words.slice(mentions[at - 1]?.end ?? mention.start, mention.start);
    return (
      link.some((word) => word === 'or' || vocabulary.placeWords.has(word)) &&
      !link.includes('refund')
    );
  });
}

const howItCame =
  /^(?:(?:that )?(?:i|we|ive|weve)(?: have| had| recently| also)*|that) (?:ordered|bought|purchased|received|got|arrived|came)\b/;

/** In "and the lamp I received" the verb only says which lamp. */
function isDescribedEntry(words: string[], mentions: ItemMention[]): boolean {
  const [mention] = mentions;
  if (mention === undefined || mentions.length > 1) return false;
  const after = words.slice(mention.end).join(' ');
  return (
    words.slice(0, mention.start).every((word) => isFiller(word) && !word.startsWith('thank')) &&
    howItCame.test(after) &&
    !/\b(?:is|are|was|were|has|have|arrived|came)\b/.test(after.replace(howItCame, ''))
  );
}

function stanceOf(words: string[], mentions: ItemMention[]): Stance {
  if (isAmbiguous(words, mentions)) return 'doubtful';
  // A name such as "Fine liner" or "Chip bowl" says nothing about the item's state.
  const rest = words.filter((_, at) => !mentions.some(({ start, end }) => at >= start && at < end));
  const text = rest.join(' ');
  if (vocabulary.keeps.test(text) || /^not(?: everything)?$/.test(text)) return 'kept';

  const praise = vocabulary.praises.exec(text)?.[0];
  const asks = vocabulary.asks.test(text);
  const complains = vocabulary.complains.test(praise ? text.replace(praise, '') : text);
  if (praise && (asks || complains) && mentions.length > 1) return 'doubtful';
  if (asks) return 'asked';
  if (complains) return 'faulty';
  if (praise) return 'praised';
  if (vocabulary.recounts.test(text)) {
    if (isDescribedEntry(words, mentions)) return 'listed';
    // "Only the lamp arrived" complains about what it does not name.
    return mentions.length > 0 && /\bonly\b/.test(text) && !/ordered|bought/.test(text)
      ? 'doubtful'
      : 'recounted';
  }
  return rest.every((word) => isFiller(word) || word === 'everything' || word === 'else')
    ? 'listed'
    : 'unknown';
}

const pointsAtOne = wordSet(
  'the this that new wrong another other right different first second last which',
);
const numberLabels = wordSet('number no option item line size');
const followsCount =
  wordSet(`of is are was were has have had arrived came broke broken damaged doesnt dont
  please back refunded item items unit units pair pairs`);

function looseCountAt(words: string[], at: number): Count | null {
  const [previous = '', word = '', next = ''] = [words[at - 1], words[at], words[at + 1]];
  const count = countOf(word);
  if (count === null || /^\d{3,}$/.test(word)) return null;
  if (word === 'one' ? pointsAtOne.has(previous) : numberLabels.has(previous) && /\d/.test(word))
    return null;
  if (words.every(isFiller)) return count;

  const noun = singular((next === 'of' ? words[at + 3] : next) ?? '');
  if (vocabulary.otherNouns.has(noun) && noun !== 'item') return null;
  if (count === 'every' && next === '')
    return /^(?:them|refund|return)$/.test(previous) ? count : null;
  if (next === '' || followsCount.has(next) || word === 'one' || count === 'both') return count;
  return typeof count === 'number' && vocabulary.complains.test(next) ? count : null;
}

function clauseOf(words: string[], mentions: ItemMention[], place: Place): Clause {
  const wholeOrder = words.includes('everything');
  const counts =
    mentions.length > 0 || wholeOrder
      ? []
      : words.flatMap((_, at) => looseCountAt(words, at) ?? []);
  return {
    words,
    ...place,
    stance: stanceOf(words, mentions),
    mentions,
    wholeOrder,
    looseCount: counts[0] ?? null,
  };
}

function split(index: NameIndex, folded: string): Clause[] {
  const { text, descriptions } = liftDescriptions(index, folded);
  const clauses: Clause[] = [];
  const place: Place = { joint: 'stop', sentence: 0 };
  let isUnderHeading = false;
  let isBetweenClauses = false;
  for (const [position, part] of plainWording(index.withoutJointsInNames(text))
    .split(boundary)
    .entries()) {
    if (position % 2 === 1) {
      const endsSentence = /^[.!?]$/.test(part);
      if (endsSentence) place.sentence += 1;
      isUnderHeading = part === ':' || (isUnderHeading && !endsSentence);
      // A list may start on the line after its heading.
      const awaitsList = place.joint === 'colon' && part === '\n' && isBetweenClauses;
      if (!awaitsList) place.joint = part === ';' && isUnderHeading ? 'comma' : jointOf(part);
      continue;
    }
    const words: string[] = [];
    const described = new Map<number, string[]>();
    for (const [at, piece] of part.split(descriptionMark).entries()) {
      if (at > 0) described.set(words.length, descriptions.shift() ?? []);
      words.push(...wordsOf(piece));
    }
    isBetweenClauses = words.length === 0;
    for (let from = 0; from < words.length; from += longestClause) {
      const some = words.slice(from, from + longestClause);
      const mentions = itemMentions(index, some, (end) => described.get(from + end));
      clauses.push(clauseOf(some, mentions, place));
    }
  }
  return clauses;
}

const opposites: Partial<Record<Stance, Stance>> = {
  praised: 'faulty',
  kept: 'asked',
  recounted: 'faulty',
};

/** "Except the lamp" and "but not the lamp" say the opposite of the clause before them. */
function turnExceptions(clauses: Clause[]): void {
  clauses.forEach((clause, at) => {
    const before = clauses[at - 1];
    if (before === undefined || !namesItems(clause)) return;
    if (clause.words[0] === 'not' && clause.stance === 'kept' && before.stance === 'recounted')
      clause.stance = 'faulty';
    if (clause.joint !== 'except') return;
    if (clause.stance === 'listed' || clause.stance === 'unknown') {
      clause.stance = opposites[before.stance] ?? 'kept';
    } else if (before.stance === 'listed' && before.wholeOrder) {
      // In "everything except the lamp is broken" the verb belongs to "everything".
      before.stance = clause.stance;
      clause.stance = opposites[clause.stance] ?? 'kept';
    }
  });
}

/** "I got the lamp. It's fine": a clause that names nothing speaks of the items before it. */
function followPronouns(clauses: Clause[]): void {
  let subject: Clause | undefined;
  for (const clause of clauses) {
    // In "the speaker won't pair. I reset my phone, but it still fails", "it" is the speaker.
    const isAside =
      clause.stance === 'unknown' &&
      !clause.wholeOrder &&
      clause.mentions.every(({ candidates }) => candidates.length === 0);
    if (namesItems(clause) && !(isAside && subject !== undefined)) subject = clause;
    const refersBack =
      /\b(?:it|its|them|they|theyre)\b|^(?:is|was|are|were|works|too|doesnt|dont)\b/.test(
        clause.words.join(' '),
      );
    if (subject === undefined || subject === clause || !refersBack) continue;

    const wants = clause.stance === 'faulty' || clause.stance === 'asked';
    const settles =
      (subject.stance === 'unknown' || subject.stance === 'listed') &&
      (wants || clause.stance === 'praised');
    const overrules = subject.stance === 'praised' && clause.joint === 'but' && wants;
    const cameWell =
      subject.stance === 'recounted' && clause.stance === 'praised' && clause.looseCount === null;
    if (clause.stance === 'kept' || settles || overrules || cameWell)
      subject.stance = clause.stance;
  }
}

export function readClauses(index: NameIndex, folded: string): Clause[] {
  const clauses = split(index, folded);
  markUnknownProducts(clauses);
  markUnknownEntries(clauses);
  markUnknownSubject(clauses);
  turnExceptions(clauses);
  countRepeats(clauses);
  shareVerbs(clauses);
  followPronouns(clauses);
  return clauses;
}
