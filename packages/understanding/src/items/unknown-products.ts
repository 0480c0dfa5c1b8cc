// Products that a customer names in words that we do not know. Each leads to a question.
import { wordsOf } from '../words.js';
import { clauseSays, namesItems, type Clause } from './clause.js';
import { isListed, joinsList } from './item-lists.js';
import { isFiller, type ItemMention } from './item-mentions.js';
import { singular } from './line-names.js';
import * as vocabulary from './vocabulary.js';

const unknownProduct: ItemMention = {
  candidates: [],
  count: null,
  plural: false,
  indefinite: false,
  start: 1,
  end: 2,
};

/** "Refund the mug and the thingamajig": the second is a product, though we know no such word. */
export function markUnknownProducts(clauses: Clause[]): void {
  clauses.forEach((clause, at) => {
    if (namesItems(clause)) return;
    const [article = '', noun = '', ...rest] = clause.words;
    const next = clauses[at + 1];
    const endsList = clause.joint === 'and' && namesItems(clauses[at - 1]);
    const startsList = next?.joint === 'and' && namesItems(next) && rest.length === 0;
    const isNounPhrase =
      /^(?:the|my)$/.test(article) &&
      noun !== '' &&
      !isFiller(noun) &&
      (rest.length <= 1 || rest.slice(0, 2).includes('are'));
    const isKnown = clause.words.some((word) => vocabulary.otherNouns.has(singular(word)));
    const isException = clause.joint === 'except' && clauses[at - 1]?.wholeOrder;
    if (!isException && !((endsList || startsList) && isNounPhrase && !isKnown)) return;
    clause.mentions.push(unknownProduct);
    if (clause.stance === 'unknown') clause.stance = 'listed';
  });
}

/** "My thingamajig is broken" names a product too, and the order may not hold it. */
export function markUnknownSubject(clauses: Clause[]): void {
  if (clauses.some(namesItems)) return;
  for (const clause of clauses.filter(({ stance }) => stance === 'faulty')) {
    const subject =
      /\bmy ((?:\w+ ){1,3}?)(?:is|are|was|arrived|came) (?:broken|damaged|cracked|faulty|defective)/.exec(
        clause.words.join(' '),
      );
    const words = wordsOf(subject?.[1] ?? '');
    if (
      words.length > 0 &&
      !words.some((word) => vocabulary.otherNouns.has(singular(word)) || word === 'ref')
    )
      clause.mentions.push(unknownProduct);
  }
}

const asksForSomething = /\b(?:refund|return|cancel|back) (?:the|my) \w+(?: \w+)?$/;

/** "Return the whatsit, mug and lamp" and "mug, whatsit, lamp" each have three entries. */
export function markUnknownEntries(clauses: Clause[]): void {
  clauses.forEach((clause, at) => {
    const [before, next] = [clauses[at - 1], clauses[at + 1]];
    const noun = clause.words.at(-1) ?? '';
    if (namesItems(clause) || isFiller(noun) || noun === 'ref') return;
    if (vocabulary.otherNouns.has(singular(noun))) return;

    const listGoesOn = isListed(next) && joinsList(next) && next?.joint !== 'colon';
    const opensList = listGoesOn && clauseSays(clause, asksForSomething);
    const isBare = clause.stance === 'unknown' && clause.words.length <= 2 && joinsList(clause);
    const followsEntry = namesItems(before) || clause.joint === 'colon';
    const endsList = clause.joint === 'and' && isListed(before);
    if (!opensList && !(isBare && followsEntry && (listGoesOn || endsList))) return;
    clause.mentions.push(unknownProduct);
    if (isBare) clause.stance = 'listed';
  });
}
