// Messages whose clauses are each clear, but which together do not settle what is wanted.
import { anyOf, phrases } from '../words.js';
import { cancelsOrder } from './cancellations.js';
import { clauseSays, namesItems, subjectOf, type Clause } from './clause.js';
import { addition, determiners, unnamedItem } from './vocabulary.js';

const condition = phrases(
  `(?<!(?:wonder|wondering|wondered|know|ask|asking|even|as) )if(?! (?:possible|(?:you|i|we) (?:can|could|may|would|dont mind)(?! not| only)|(?:thats|that is|its|it is) (?:ok|okay|alright|possible))\\b),
  unless, otherwise, in (?:that )?case, or else, depending, whichever, failing that`,
);
const secondThought = phrases(
  'actually, instead, second thoughts?, i meant?, (?<!changed )change my mind, scratch that, regret (?:it|that|this), in the end',
);
const unnamedMore = phrases(
  '(?:any|some)thing else, (?:other|more) (?:things|items), all (?:\\w+ ){1,3}(?:stuff|things|items|gear)',
);
const enquiry = phrases('how much, whether');
const stillWanted = phrases('stays?, wants, needs, likes, still (?:want|need|use)');
const limit = /\b(?:only|just)\b/;
const swap = phrases('exchang\\w{1,3}, replac\\w{1,5}, swap\\w{0,4}');
const moneyBack = phrases('refund\\w{0,3}, return(?:ing)?, money back, cancel\\w{0,4}');

const restriction =
  anyOf(`that(?! (?:i|we|ive|you) (?:have |just )?(?:ordered|bought|purchased|received|got|sent)\\b),
  related, relating, associated, connected, to do with, made, used, meant, costing, priced, worth, under, over, above,
  below, cheaper, (?:more|less) (?:than|expensive), (?:i|we) (?:dont|didnt|havent|cant|no longer|use), not, broken, damaged,
  for(?! (?:(?:a|an|my|the|this|that) )?(?:full |store |gift )?(?:refund|money|credit|card|ref|order|me|us)\\b)`);
const partOfEverything = new RegExp(`\\beverything(?: else)? ${restriction}\\b`);

/** A clause that says what should happen to something, and the things that it is about. */
interface Statement {
  clause: Clause;
  subjects: string[];
}

function statementsOf(clauses: Clause[]): Statement[] {
  return clauses.flatMap((clause, at) => {
    if (clause.stance === 'praised' || clause.stance === 'recounted') return [];
    const subjects = clause.mentions.map(subjectOf);
    if (clause.wholeOrder || cancelsOrder(clauses, at)) subjects.push('everything');
    if (subjects.length === 0 && clauseSays(clause, unnamedItem)) subjects.push('unnamed');
    return subjects.length > 0 ? [{ clause, subjects }] : [];
  });
}

function sentencesSaying(clauses: Clause[], pattern: RegExp): Set<number> {
  return new Set(
    clauses.filter((clause) => clauseSays(clause, pattern)).map(({ sentence }) => sentence),
  );
}

/** "Refund the lamp if it can't be mended, otherwise the mug." */
function dependsOnCondition(clauses: Clause[], statements: Statement[]): boolean {
  const conditional = sentencesSaying(clauses, condition);
  return statements.some(({ clause }) => conditional.has(clause.sentence));
}

/** "Refund the mug and the lamp. Actually, only the mug." */
function takesSomethingBack(clauses: Clause[], statements: Statement[]): boolean {
  const rethought = sentencesSaying(clauses, secondThought);
  const adding = sentencesSaying(clauses, addition);
  const wishes = statements.filter(({ clause }) => clause.stance !== 'kept');
  const turn = wishes.findLastIndex(({ clause }, at) => {
    if (at === 0 || adding.has(clause.sentence)) return false;
    const opensSentence = wishes[at - 1]?.clause.sentence !== clause.sentence;
    // "The mug and just one bottle" limits a count, not the list.
    const limitsCount =
      clause.joint === 'and' && clause.mentions.some(({ count }) => count !== null);
    return (
      (opensSentence && rethought.has(clause.sentence)) ||
      clauseSays(clause, secondThought) ||
      (clauseSays(clause, limit) && !limitsCount)
    );
  });
  if (turn < 0) return false;
  const after = new Set(wishes.slice(turn).flatMap(({ subjects }) => subjects));
  return wishes
    .slice(0, turn)
    .some(
      ({ clause, subjects }) =>
        clause.stance === 'asked' && subjects.some((subject) => !after.has(subject)),
    );
}

/** "Refund the mug and replace the lamp" asks for two remedies, and a request has one. */
function mixesRemedies(statements: Statement[]): boolean {
  const asksOnlyFor = (remedy: RegExp, other: RegExp): boolean =>
    statements.some(({ clause }) => clauseSays(clause, remedy) && !clauseSays(clause, other));
  return asksOnlyFor(swap, moneyBack) && asksOnlyFor(moneyBack, swap);
}

/** "Refund the lamp. How much would I get for the mug?" */
function enquiresAboutMore(statements: Statement[]): boolean {
  const sentences = new Set(statements.map(({ clause }) => clause.sentence));
  return sentences.size > 1 && statements.some(({ clause }) => clauseSays(clause, enquiry));
}

/** "Refund everything, but the lamp stays." */
function mayHoldSomethingBack(statements: Statement[]): boolean {
  return (
    statements.some(({ clause }) => clause.wholeOrder && clause.stance === 'asked') &&
    statements.some(
      ({ clause }) =>
        clause.stance === 'unknown' && (clause.joint === 'but' || clauseSays(clause, stillWanted)),
    )
  );
}

/** "Refund the lamp and the cheapest item", or "refund the lamp and the mug came today". */
function mayAskForMore(clauses: Clause[]): boolean {
  const isRequest = (clause: Clause | undefined): boolean =>
    clause?.stance === 'asked' && clause.mentions.length > 0;
  if (!clauses.some(isRequest)) return false;
  return clauses.some((clause, at) => {
    const continues = clause.joint === 'and' && isRequest(clauses[at - 1]);
    if (namesItems(clause)) {
      const opening = clause.words.slice(0, clause.mentions[0]?.start ?? 0);
      const opensWithItem = opening.every((word) => determiners.has(word));
      return continues && clause.stance === 'recounted' && opensWithItem;
    }
    const isWanted =
      clause.stance === 'asked' ||
      (continues && clause.stance !== 'kept' && clause.stance !== 'praised');
    return isWanted && (clauseSays(clause, unnamedItem) || clauseSays(clause, unnamedMore));
  });
}

export function leavesDoubt(clauses: Clause[]): boolean {
  const statements = statementsOf(clauses);
  // "Everything to do with camping" is a part that only the customer can name.
  if (statements.some(({ clause }) => clauseSays(clause, partOfEverything))) return true;
  if (mayAskForMore(clauses)) return true;
  if (new Set(statements.flatMap(({ subjects }) => subjects)).size < 2) return false;
  return (
    dependsOnCondition(clauses, statements) ||
    takesSomethingBack(clauses, statements) ||
    mixesRemedies(statements) ||
    enquiresAboutMore(statements) ||
    mayHoldSomethingBack(statements)
  );
}
