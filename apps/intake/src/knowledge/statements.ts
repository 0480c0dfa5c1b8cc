// What a sentence of English commits the shop to, as far as rules can tell.
import type { Passage } from '@makegood/contracts';
import { sentencesIn, stemsIn } from './subject-words.js';

export interface StatedWindow {
  /** A month is 28 to 31 days. */
  days: { least: number; most: number };
  from: 'delivery' | 'order' | null;
}

export interface Statement {
  passage: Passage;
  sentence: string;
  /** The stems of what it is about, without its figures and its "not". */
  topic: Set<string>;
  /** Such as "10 percent". */
  figures: string[];
  isNegated: boolean;
  /** How long it gives a customer to return goods or ask for a refund. */
  window: StatedWindow | null;
}

const numberWords = new Map(
  Object.entries({
    ...{ one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10 },
    ...{ eleven: 11, twelve: 12, fourteen: 14, fifteen: 15, twenty: 20, thirty: 30, forty: 40 },
    ...{ fifty: 50, sixty: 60, ninety: 90 },
  }),
);
const units = { day: [1, 1], week: [7, 7], month: [28, 31], year: [365, 366] } as const;

const duration = /(?<![\d.,–-]|\d to )(\d{1,4})[ -](?:calendar |full )?(day|week|month|year)s?\b/g;
const figure =
  /([$€£¥]) ?(\d+(?:[.,]\d+)*)|(\d+(?:[.,]\d+)*) ?(%|percent|[$€£]|(?:business |working )?days?|hours?|weeks?|months?|years?)?/g;
const aboutReturning =
  /\b(?:return|refund|money[ -]back|(?:send|sent|bring|ship)\b.{0,30}\bback\b)/;
/** The shop's own delays, and spans that have nothing to do with asking in time. */
const aboutOtherTime = [
  /\b(?:process|issu(?:e|ing)|credited|appears?|takes?|inspect|reach(?:es)?|repl(?:y|ies)|respond)/,
  /\b(?:warrant|valid|expire|label|statement|approv)/,
  /\b\d+ (?:other |or more )?(?:refunds|returns)\b|\b(?:last|past|previous) \d/,
  /\bwe(?:'ll| will| aim to)? (?:refund|pay|send|return)\b/,
  /\b(?:refunds?|money) (?:is|are|will|should|usually|arrives?|shows?)\b(?!.{0,12}\b(?:available|possible|accepted|allowed|offered|given))/,
  /\b(?:will be|are|is) refunded\b|\b(?:receive|get) (?:your|the) (?:refund|money)\b/,
  /\b(?:of|after|once) (?:us |we )?receiv\w+ (?:your|the) return/,
];
/** Leaves no doubt that the time is the customer's, whatever else the sentence speaks of. */
const aboutSendingBack =
  /(?<!(?:money|funds|payment|amount) .{0,12})\b(?:returned|return (?:it|them|\w+ items?)|(?:send it|sent) back)(?: to us)? within \d/;
const starts = {
  delivery: /^.{0,30}?\b(?:of|from|after)\b.{0,25}?\b(?:deliver|receiv|receipt|arriv)\w*/,
  order:
    /^.{0,30}?\b(?:of|from|after)\b.{0,20}?\b(?:purchas\w*|ordering|order date|date of order|plac\w+|buying)/,
};
const negation = /\b(?:not|no|never|cannot|non|final|ineligible|excluded)\b|n['’]t\b/;

/** "Thirty (30)", "twenty-one" and "a month" become digits. */
function withDigits(sentence: string): string {
  return sentence
    .toLowerCase()
    .replace(/\p{L}+/gu, (word) => String(numberWords.get(word) ?? word))
    .replace(/\b([2-9])0[ -]([1-9])\b/g, '$1$2')
    .replace(/\b\d+ \((\d+)\)/g, '$1')
    .replace(/\ba (week|month|year)\b/g, '1 $1')
    .replace(/\ba fortnight\b/g, '14 days');
}

function windowIn(clause: string, isAboutReturning: boolean): StatedWindow | null {
  const [found] = clause.matchAll(duration);
  if (!found || !isAboutReturning) return null;
  if (aboutOtherTime.some((cue) => cue.test(clause)) && !aboutSendingBack.test(clause)) return null;
  const [least, most] = units[found[2] as keyof typeof units];
  const count = Number(found[1]);
  const rest = clause.slice(found.index + found[0].length);
  const from = (['delivery', 'order'] as const).find((start) => starts[start].test(rest)) ?? null;
  return { days: { least: count * least, most: count * most }, from };
}

function figuresIn(clause: string): string[] {
  return [...clause.matchAll(figure)].map(([, sign, price, number = price, unit = sign ?? '']) => {
    const value = number?.replace(/[.,]00$/, '');
    return `${value} ${unit.replace('%', 'percent').replace('working', 'business').replace(/s$/, '')}`;
  });
}

const postage = {
  isNamed:
    /\breturn (?:shipping|postage)|(?:shipping|postage) (?:for|of|on) (?:a |the )?return|returns are free|free returns/,
  isOnTheShop: /\bfree\b|\bprepaid\b|\bwe(?: will)? (?:pay|cover)\b|\b(?:paid|covered) by us\b/,
  isOnTheCustomer:
    /\b(?:you|customers?|buyers?)(?: must| will)? (?:pay|cover|bear)|\bresponsib|\b(?:your|customer's)(?: own)? (?:cost|expense)|\bpaid by (?:you|the)\b/,
  words:
    /\b(?:shipping|postage|free|prepaid|pa(?:ys?|id)|cover\w*|bears?|responsib\w+|own|costs?|expense|buyers?|charge|labels?)\b/g,
};

/** "Returns are free" denies what "You pay for returns" says, though neither has a "not". */
function postageIn(clause: string): Pick<Statement, 'topic' | 'isNegated'> | undefined {
  const part = clause.split(/[:;] /).find((each) => postage.isNamed.test(each)) ?? '';
  const isFree = postage.isOnTheShop.test(part);
  if (isFree === postage.isOnTheCustomer.test(part)) return undefined;
  const topic = stemsIn(`${part.replace(postage.words, '')} postage`);
  return { topic, isNegated: isFree !== negation.test(part) };
}

function statementOf(passage: Passage, sentence: string, clause: string): Statement {
  const isUnderReturns =
    aboutReturning.test(passage.heading?.toLowerCase() ?? '') &&
    /\byou have\b|[:|] ?\d+ \w+\.?$/.test(clause);
  const window = windowIn(clause, aboutReturning.test(sentence.toLowerCase()) || isUnderReturns);
  const words = clause.replace(figure, ' ').replace(/\b(?:final|ineligible|excluded)\b/g, '');
  // When a window starts is compared apart, and is not what the sentence is about.
  const bare = window ? words.replace(/\b(?:deliver|receiv|receipt|arriv|plac)\w*/g, '') : words;
  const meaning = postageIn(clause) ?? { topic: stemsIn(bare), isNegated: negation.test(clause) };
  return { passage, sentence, figures: figuresIn(clause), window, ...meaning };
}

export function allows({ days }: StatedWindow, count: number): boolean {
  return days.least <= count && count <= days.most;
}

/** A question says nothing, and "Gift cards" in a list nothing by itself. */
function saysSomething(sentence: string): boolean {
  const words = sentence.toLowerCase();
  if (words.endsWith('?')) return false;
  const isWhole = /[.!]$/.test(words) && words.split(' ').length > 4;
  return isWhole || /\d/.test(words) || aboutReturning.test(words) || negation.test(words);
}

export function statementsIn(passage: Passage): Statement[] {
  return sentencesIn(passage.text)
    .filter(saysSomething)
    .flatMap((sentence) => {
      const plain = withDigits(sentence.replace(/^(?:-|\d{1,3}[.)]) /, ''));
      // "30 days, or 14 days for electronics" states two windows.
      const hasSeveral = [...plain.matchAll(duration)].length > 1;
      const clauses = hasSeveral ? plain.split(/[;(]|,? (?:and|but|or|except) /) : [plain];
      return clauses.map((clause) => statementOf(passage, sentence, clause));
    });
}
