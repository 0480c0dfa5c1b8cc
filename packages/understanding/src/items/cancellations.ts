import { anyOf } from '../words.js';
import { clauseSays, namesItems, type Clause } from './clause.js';
import { isFiller } from './item-mentions.js';

const whichOrder = anyOf(`my, our, the, this, that, these, those, an?, all, both, of, two, pending,
  open, recent, most, last, latest, new, current, outstanding, unshipped`);
const cancellation = new RegExp(
  `\\bcancel(?:l?ing|l?ation of)? (?:${whichOrder} ){0,4}(?:orders?|purchases?|ref)\\b` +
    // "My order for the whatsit" may be one line of it, and "my order refund" is no order.
    `(?! (?:ref )?(?:for|of|with|containing|that|refund|return|request|items?|lines?|partly|partially)\\b(?! (?:me|us|a refund|a full refund)\\b))`,
);
const onlyThe =
  /\b(?:only|just) (?:(?:want|need|mean|meant|to|cancel|refund|for) ){0,3}(?:the|my) (?!order|ref|money|refund)/;
const notARequest =
  /\b(?:not|dont|never|didnt|wont|without|no need|did you|have you|why)\b(?: \w+){0,5} cancel/;

/** "Cancel my order" is about all of it, unless a list follows: "Cancel my order: the lamp". */
export function cancelsOrder(clauses: Clause[], at: number): boolean {
  const [clause, next] = [clauses[at], clauses[at + 1]];
  if (clause === undefined || namesItems(clause)) return false;
  if (!clauseSays(clause, cancellation) || clauseSays(clause, notARequest)) return false;
  const isBareItem = next?.words.every(
    (word, position) =>
      isFiller(word) || next.mentions.some(({ start, end }) => position >= start && position < end),
  );
  return !(isBareItem && namesItems(next) && (next?.joint === 'colon' || next?.joint === 'comma'));
}

/** "Cancel my order, just the whatsit" limits it to something that we cannot find. */
export function hasUnreadLimit(clauses: Clause[]): boolean {
  return clauses.some(
    (clause, at) =>
      !cancelsOrder(clauses, at) &&
      !namesItems(clause) &&
      (clause.joint === 'except' ||
        clause.stance === 'kept' ||
        clause.looseCount !== null ||
        clauseSays(clause, onlyThe) ||
        (clause.joint === 'colon' && clauseSays(clause, /^(?:the|my) \w+(?: \w+)?$/))),
  );
}
