import type { OrderIdFormat } from '@makegood/contracts';
import { anyOf, plainCharacters } from './words.js';

export interface OrderRefs {
  /** Canonical ids, in order of appearance. */
  refs: string[];
  /** Offered as an order number, but not in the shop's format. */
  malformed: string[];
  /** Canonical ids that the customer took back. */
  retracted: string[];
}

/** Also bounds what the shop's own pattern is run on. */
const longestId = 64;

const orderWord =
  anyOf(`orders?, oder, ordr, odrer, purchase, bestellung, bestell, auftrags?, commande,
  pedido, orden, ordine, bestelling, bestel, encomenda, zamowieni[ea], ordre`);
const numberWord = anyOf(
  'numbers?, num, nos?, nr, n°?, id, ref, reference, code, nummer, numero, numer',
);
const linkWord = anyOf('is, was, are, its, ist, lautet, est, es, e, le, el, should be');
const gap = `[\\s#:=.("'*-]{0,6}`;

function ending(pattern: string): RegExp {
  return new RegExp(`${pattern}$`, 'i');
}

const numberCue = ending(
  `\\b(?:${orderWord}[ _-]?(?:${numberWord}|#)|${numberWord} (?:of |de |d'|del |do )(?:my |the |la |mi )?${orderWord})(?:${gap}${linkWord}){0,2}${gap}`,
);
const orderCue = ending(`\\b${orderWord}(?: is| was)?[\\s#:=("'*-]{0,6}`);
const orderAsVerb = ending(
  '\\b(?:to|i|we|will|can|could|did|in|please|usually|always) (?:order|purchase) ',
);
const gluedCue = new RegExp(
  `^${orderWord}(?:[_-]?${numberWord})?[_-]?(?=\\d)|^${orderWord}[_-]`,
  'i',
);
const otherLabel = ending(
  `\\b${anyOf(`invoice, bill, receipt, ticket, case, tracking, phone, tel, mobile, call(?: me)?(?: on| at)?,
    fax, zip(?: code)?, post ?code, card, ending(?: in| with)?, account, customer, sku, model, serial,
    item, apt, flat, suite, room, paid, costs?, rechnungs?, facture, factura`)}(?: ?${numberWord})?(?: is)?${gap}`,
);
const currencyBefore = ending('(?:[$€£¥₹]|\\b(?:usd|eur|gbp|chf|cad|aud)) ?');
const unitAfter = new RegExp(
  `^ ?(?:[%€£¥]|\\$(?!\\d)|${anyOf(`usd, eur, gbp, chf, dollars?, euros?, pounds?, bucks, quid, cents?, yen, kr,
    days?, weeks?, months?, years?, hours?, minutes?, times, items?, units?, pieces?, pcs, ml, cm, mm, kg`)}\\b)`,
  'i',
);
const month =
  anyOf(`jan(?:uary)?, feb(?:ruary)?, mar(?:ch)?, apr(?:il)?, may, june?, july?, aug(?:ust)?,
  sep(?:t|tember)?, oct(?:ober)?, nov(?:ember)?, dec(?:ember)?`);
const beforeYear = ending(`\\b(?:${month}\\.?(?: \\d\\d?(?:st|nd|rd|th)?)?,?|in|since|from) `);
const dateOrPhoneToken =
  /^(?:\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{2,4}|(?:\d-)?(?:\d{3}-)?\d{3}-\d{4}|\d{1,4}(?:st|nd|rd|th|am|pm|x|ml|cm|kg|usd|eur|gbp)|\d{1,3}-days?)$/i;

const listJoin = /^[\s,#]{0,4}(?:(?:and|or|&|und|et|y|e|en)[\s#]{1,3})?$/i;
const correction = ending(
  `\\b${anyOf(`i meant?, meant to (?:say|type|write), correction, make that, should (?:be|have been|read),
    (?:no|oops|wait|sorry)[,.! ]{1,3}(?:wait|sorry|actually|its|it's|it is), oops, or rather, scratch that,
    (?:correct|right|actual) (?:one|number|order(?: number)?) is, ich meinte?, je voulais dire,
    queria decir, intendevo, ik bedoel(?:de)?`)}[\\s,:.!-]{0,4}(?:order )?#?`,
);
const shortCorrection =
  /^[\s,.!-]{1,5}(?:sorry|no|actually(?: it'?s)?)[\s,:.!-]{1,4}(?:order )?#?$/i;
const denial = ending(
  `(?<!why |if |or )\\b${anyOf(`not, isn'?t, wasn'?t, instead of, rather than, ignore, disregard, forget(?: about)?,
    never ?mind, (?:don'?t|do not) refund, didn'?t mean, did not mean, nicht, statt, pas, au lieu de,
    en lugar de, no es, non, invece di, niet, nao`)}(?: (?:for|the|my|die|la|le|el|o))?(?: ${orderWord})?(?: ${numberWord})?[ #]{1,3}`,
);
const disowned =
  /^\)? (?:(?:was|is) (?:a typo|mistyped|the wrong (?:order )?(?:number|id)|not the (?:right|correct) (?:one|number|order))|by mistake\W{1,3}(?:it'?s|it is|i meant))/i;

interface Place {
  token: string;
  before: string;
  after: string;
}

interface Mention {
  /** Null when what was offered does not fit the format. */
  id: string | null;
  written: string;
  /** The text between the previous mention and this one, or its last part. */
  before: string;
  after: string;
}

function isOtherNumber({ token, before, after }: Place): boolean {
  return (
    dateOrPhoneToken.test(token) ||
    /^[.,/:]\d/.test(after) ||
    /(?:\d[.,/:]|\+|\d{2}\)? |\d\) )$/.test(before) ||
    (before.endsWith('(') && /^\) ?\d/.test(after)) ||
    /^ \d{3}/.test(after) ||
    unitAfter.test(after) ||
    currencyBefore.test(before)
  );
}

class IdReader {
  private readonly body: RegExp;
  private readonly stem: string;
  private readonly detachedPrefix: RegExp | null;

  constructor(private readonly format: OrderIdFormat) {
    this.body = new RegExp(`^(?:${format.pattern})$`, 'u');
    this.stem = format.prefix.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '').toUpperCase();
    const escaped = this.stem.replace(/[^\p{L}\p{N}]/gu, '.');
    // A one-letter prefix set apart by a space is more likely a word, as in "a 500 ml bottle".
    const separator = this.stem.length > 1 ? '[ #:./_-]{1,3}' : '[#:/]';
    this.detachedPrefix = this.stem ? ending(`(?<![a-z0-9])${escaped}${separator}`) : null;
  }

  canonical(body: string): string | null {
    const joined = body.replace(/[-_]/g, '');
    const spellings = [body.toUpperCase(), body, body.toLowerCase(), joined.toUpperCase()];
    const fitting = spellings.find((spelling) => this.body.test(spelling));
    return fitting === undefined ? null : this.format.prefix + fitting;
  }

  /** The part after the prefix, when the token starts with it. */
  afterPrefix(token: string): string | null {
    if (this.stem === '' || !token.toUpperCase().startsWith(this.stem)) return null;
    const rest = token.slice(this.stem.length).replace(/^[-_]/, '');
    return /^\d/.test(rest) ||
      this.canonical(rest) !== null ||
      (this.stem.length > 1 && /^[A-Z]\d/.test(rest))
      ? rest
      : null;
  }

  prefixEnding(before: string): string | null {
    return this.detachedPrefix?.exec(before)?.[0] ?? null;
  }

  /** Formats without letters in their prefix are still recognised by "#" or by their shape. */
  standsAlone({ token, before }: Place): boolean {
    if (this.stem !== '') return false;
    if (this.format.prefix.includes('#') && /# ?$/.test(before)) return true;
    return /\D/.test(token) && this.body.test(token.toUpperCase());
  }
}

function readPrefixed(reader: IdReader, place: Place): Mention | null {
  const { token, after } = place;
  const attached = reader.afterPrefix(token);
  const prefix = attached === null ? reader.prefixEnding(place.before) : '';
  if (prefix === null) return null;
  const before = place.before.slice(0, place.before.length - prefix.length);
  // "ORD 123 456" and "ORD123.50" may or may not end at the first group, so we do not guess.
  const runsOn =
    (prefix === '' ? /^\.\d{1,12}/ : /^(?:[./]\d| \d{3})\d{0,12}/).exec(after)?.[0] ?? '';
  const id = runsOn === '' ? reader.canonical(attached ?? token) : null;
  return { id, written: prefix + token + runsOn, before, after };
}

function readUnprefixed(
  reader: IdReader,
  place: Place,
  previous: Mention | undefined,
  expected: boolean,
): Mention | null {
  const { token, before, after } = place;
  if (isOtherNumber(place)) return null;
  const mention = { id: reader.canonical(token), written: token, before, after };
  const smallCount = /^\d\d?$/.test(token) && /^ \p{L}/u.test(after);

  if (numberCue.test(before)) return mention;
  if (orderCue.test(before) && !orderAsVerb.test(before)) return smallCount ? null : mention;
  if (otherLabel.test(before) || (/^(?:19|20)\d\d$/.test(token) && beforeYear.test(before)))
    return null;
  if (expected && (mention.id !== null || !(smallCount || (/^\d$/.test(token) && before !== ''))))
    return mention;
  if (mention.id === null) return null;

  const sameShape = previous?.id?.length === mention.id.length;
  const continues =
    listJoin.test(before) ||
    correction.test(before) ||
    shortCorrection.test(before) ||
    denial.test(before);
  return (sameShape && continues) || reader.standsAlone(place) ? mention : null;
}

function mentionsIn(text: string, reader: IdReader, expected: boolean): Mention[] {
  const mentions: Mention[] = [];
  let previousEnd = 0;
  for (const match of text.matchAll(/[a-z0-9\u00c0-\u052f][\w\u00c0-\u052f-]*/gi)) {
    if (match[0].length > longestId || !/\d/.test(match[0])) continue;
    const whole = match[0].replace(/[-_]+$/, '');
    const start =
      match.index +
      (reader.afterPrefix(whole) === null ? (gluedCue.exec(whole)?.[0].length ?? 0) : 0);
    const end = match.index + whole.length;
    const place = {
      token: text.slice(start, end),
      before: text.slice(Math.max(previousEnd, start - 48), start),
      after: text.slice(end, end + 48),
    };
    if (place.before.endsWith('@') || /^(?:[.+][\w.]{1,30})?@\w/.test(place.after)) continue;

    const mention =
      readPrefixed(reader, place) ?? readUnprefixed(reader, place, mentions.at(-1), expected);
    if (mention === null) continue;
    mentions.push(mention);
    previousEnd = end;
  }
  return mentions;
}

function isTakenBack(
  mention: Mention,
  previous: Mention | undefined,
  next: Mention | undefined,
): boolean {
  if (denial.test(mention.before) || disowned.test(mention.after)) return true;
  if (next === undefined || next.id === mention.id) return false;
  const isItselfTheCorrection = previous !== undefined && denial.test(previous.before);
  return (
    !isItselfTheCorrection && (correction.test(next.before) || shortCorrection.test(next.before))
  );
}

/** A bare number counts only when `expected`, that is, when we have just asked for the number. */
export function findOrderRefs(
  text: string,
  format: OrderIdFormat,
  { expected = false }: { expected?: boolean } = {},
): OrderRefs {
  const plain = plainCharacters(text)
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(/--/g, ' - ')
    .replace(/[ \t]+/g, ' ');
  const mentions = mentionsIn(plain, new IdReader(format), expected);

  const refs = new Set<string>();
  const malformed = new Set<string>();
  const retracted = new Set<string>();
  mentions.forEach((mention, index) => {
    const takenBack = isTakenBack(mention, mentions[index - 1], mentions[index + 1]);
    if (mention.id !== null) (takenBack ? retracted : refs).add(mention.id);
    else if (!takenBack) malformed.add(mention.written);
  });
  return {
    refs: [...refs].filter((id) => !retracted.has(id)),
    malformed: [...malformed],
    retracted: [...retracted],
  };
}
