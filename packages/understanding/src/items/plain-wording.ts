import { anyOf, phrases } from '../words.js';
import { joinInitials } from './line-names.js';
import { exception, wholeOrder } from './vocabulary.js';

const measure =
  anyOf(`days?, weeks?, months?, years?, hours?, minutes?, times?, uses?, wash(?:es)?, dollars?,
  euros?, pounds?, stars?, am, pm`);
const month = 'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec';

/** In order. Each removes words that count nothing, or turns many wordings into one. */
const rewrites: [RegExp, string][] = [
  [/\b[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,4}/g, 'email'],
  [
    phrases(
      '(?:thanks?(?: you)? for|tried|checked|done|thats|that is|that should be) (?:everything|all)',
      'g',
    ),
    ' ',
  ],
  [
    phrases(
      'at all, no one, first of all, all the best, many thanks, all good, hi all, after all, all i',
      'g',
    ),
    ' ',
  ],
  [/\b(?:order(?: number| no)?|ord)[ #:-]{0,3}[a-z]{0,3}\d{1,20}\b|#[a-z]{0,3}\d{1,20}/g, ' ref '],
  [/\b(?:end|start|begin)(?:s|n?ing)? (?:in|with) \d{1,20}\b/g, ' '],
  [/[$€£] ?\d[\d.,]{0,12}|\d{1,9}(?:[.,/:-]\d{1,4}){1,2}|\d{1,9} ?[%€$]/g, ' '],
  [
    phrases(
      `(?:\\d{1,9}|one|two|three|four|five|six|ten|few|couple of|several|many) ?(?:business |working )?${measure}`,
      'g',
    ),
    ' ',
  ],
  [
    phrases(
      `\\d\\d? (?:${month})\\w{0,6}, (?:${month})\\w{0,6} \\d\\d?, (?:size|for|on|at) \\d{1,3}(?= ?(?:[.,!?]|$))`,
      'g',
    ),
    ' ',
  ],
  [/\bjust (?=(?:received|got|bought|ordered|purchased|placed|arrived|came)\b)/g, ''],
  [phrases('in one piece', 'g'), 'intact'],
  [phrases('in (?:two|three|\\d{1,3}|several|many)(?: pieces)?, in half', 'g'), 'broken'],
  [phrases('as well as, along with, together with', 'g'), 'and'],
  [exception, 'except'],
  [wholeOrder, 'everything'],
  [
    phrases('the rest(?: of (?:the|my) order)?, (?:the )?(?:other|remaining) items', 'g'),
    'everything else',
  ],
  [/\b(everything(?: else)?) which\b/g, '$1 that'],
  [phrases('(?:everything|all) (?:but|except)', 'g'), 'everything except'],
  [phrases('not all, not everything(?= (?:is|was|arrived|came|works))', 'g'), 'some'],
  [phrases('instead of, rather than', 'g'), ', not'],
  [
    /(?<!\b(?:is|are|was|were|its|do|does|did|but|and|have|has|am|im)) not (?=the |my |for the )/g,
    ', not ',
  ],
];

export function plainWording(folded: string): string {
  return rewrites.reduce(
    (text, [pattern, plain]) => text.replace(pattern, plain),
    joinInitials(folded),
  );
}
