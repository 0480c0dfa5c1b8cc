import { anyOf } from '../words.js';

const orderWord =
  anyOf(`orders?, oder, ordr, odrer, purchase, bestellung, bestell, auftrags?, commande,
  pedido, orden, ordine, bestelling, bestel, encomenda, zamowieni[ea], ordre`);
const numberWord = anyOf(
  'numbers?, num, nos?, nr, n°?, id, ref, reference, code, nummer, numero, numer',
);
const linkWord = anyOf('is, was, are, its, ist, lautet, est, es, e, le, el, should be');
const gap = `[\\s#:=.("'*-]{0,6}`;

export function ending(pattern: string): RegExp {
  return new RegExp(`${pattern}$`, 'i');
}

export const numberCue = ending(
  `\\b(?:${orderWord}[ _-]?(?:${numberWord}|#)|${numberWord} (?:of |de |d'|del |do )(?:my |the |la |mi )?${orderWord})(?:${gap}${linkWord}){0,2}${gap}`,
);
export const orderCue = ending(`\\b${orderWord}(?: is)?[\\s#:=("'*-]{0,6}`);
export const orderAsVerb = ending(
  '\\b(?:to|i|we|will|can|could|did|in|please|usually|always) (?:order|purchase) ',
);
export const gluedCue = new RegExp(
  `^${orderWord}(?:[_-]?${numberWord})?[_-]?(?=\\d)|^${orderWord}[_-]`,
  'i',
);
export const otherLabel = ending(
  `\\b${anyOf(`invoice, bill, receipt, ticket, case, tracking, phone, tel, mobile, call(?: me)?(?: on| at)?,
    fax, zip(?: code)?, post ?code, card, ending(?: in| with)?, account, customer, sku, model, serial,
    item, apt, flat, suite, room, paid, costs?, rechnungs?, facture, factura`)}(?: ?${numberWord})?(?: is)?${gap}`,
);
export const currencyBefore = ending('(?:[$€£¥₹]|\\b(?:usd|eur|gbp|chf|cad|aud)) ?');
export const unitAfter = new RegExp(
  `^ ?(?:[%€£¥]|\\$(?!\\d)|${anyOf(`usd, eur, gbp, chf, dollars?, euros?, pounds?, bucks, quid, cents?, yen, kr,
    days?, weeks?, months?, years?, hours?, minutes?, times, items?, units?, pieces?, pcs, ml, cm, mm, kg`)}\\b)`,
  'i',
);
const month =
  anyOf(`jan(?:uary)?, feb(?:ruary)?, mar(?:ch)?, apr(?:il)?, may, june?, july?, aug(?:ust)?,
  sep(?:t|tember)?, oct(?:ober)?, nov(?:ember)?, dec(?:ember)?`);
export const beforeYear = ending(
  `\\b(?:${month}\\.?(?: \\d\\d?(?:st|nd|rd|th)?)?,?|in|since|from) `,
);
export const dateOrPhoneToken =
  /^(?:\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{2,4}|(?:\d-)?(?:\d{3}-)?\d{3}-\d{4}|\d{1,4}(?:st|nd|rd|th|am|pm|x|ml|cm|kg|usd|eur|gbp)|\d{1,3}-days?)$/i;

export const streetAfter = /^ (?:\w{1,20} ){1,2}(?:street|st|road|rd|avenue|ave|lane|drive|way)\b/i;
/** In "order 2 mugs" the number is a count; in "order 12 arrived" it is not. */
export const nounAfter = /^ (?!(?:is|was|has|arrived|came|and|please|never|because|for)\b)\p{L}/u;

export const listJoin = /^[\s,#]{0,4}(?:(?:and|or|&|und|et|y|e|en)[\s#]{1,3})?$/i;
export const correction = ending(
  `\\b${anyOf(`i meant?, meant to (?:say|type|write), correction, make that, should (?:be|have been|read),
    (?:no|oops|wait|sorry)[,.! ]{1,3}(?:wait|sorry|actually|its|it's|it is), oops, or rather, (?:it'?s|it is|it was) actually, but it'?s, scratch that,
    (?:correct|right|actual) (?:one|number|order(?: number)?) is, ich meinte?, je voulais dire,
    queria decir, intendevo, ik bedoel(?:de)?`)}[\\s,:.!-]{0,4}(?:order )?#?`,
);
export const shortCorrection =
  /^[\s,.!-]{1,5}(?:sorry|no|actually(?: it'?s)?)[\s,:.!-]{1,4}(?:order )?#?$/i;
export const denial = ending(
  `(?<!why |if |or )\\b${anyOf(`not, isn'?t, wasn'?t, instead of, rather than, ignore, disregard, forget(?: about)?,
    never ?mind, (?:don'?t|do not) refund, didn'?t mean, did not mean, nicht, statt, pas, au lieu de,
    en lugar de, no es, non, invece di, niet, nao`)}(?: (?:for|the|my|die|la|le|el|o))?(?: ${orderWord})?(?: ${numberWord})?[ #]{1,3}`,
);
export const disowned =
  /^\)? (?:(?:was|is) (?:a typo|mistyped|the wrong (?:order )?(?:number|id)|not the (?:right|correct) (?:one|number|order))|by mistake\W{1,3}(?:it'?s|it is|i meant))/i;
