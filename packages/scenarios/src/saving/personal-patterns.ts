// The shapes in which people write who they are and where they live. Each errs toward removing.

function pattern(flags: string, ...parts: string[]): RegExp {
  return new RegExp(parts.join(''), flags);
}

/** Phrases that match in either case of their first letter, in a pattern that minds case. */
function anyOf(phrases: string): string {
  const spellings = phrases
    .split('|')
    .flatMap((it) => [it, it.charAt(0).toUpperCase() + it.slice(1)]);
  return `(?:${spellings.join('|')})`;
}

export const wordStart = String.raw`(?<![\p{L}\p{N}])`;
export const wordEnd = String.raw`(?![\p{L}\p{N}])`;
const capitalised = String.raw`\p{Lu}\p{Ll}[\p{L}'’-]{0,30}${wordEnd}`;
const particle = '(?:van |von |de |der |den |da |di |del |la |le ){0,2}';
const fullName = String.raw`${capitalised}(?: (?:\p{Lu}\.? )?${particle}${capitalised}){0,3}`;

const farewells =
  '(?:kind |best |warm |warmest |with )?regards|best wishes|all the best|best|cheers|sincerely|yours(?: \\p{L}+)?|(?:many )?thanks(?: again| in advance)?|thank you|mit freundlichen gr[üu](?:ß|ss)en|(?:viele|beste|liebe) gr[üu](?:ß|ss)e|mfg|(?:bien )?cordialement|(?:un )?saludos?|atentamente|cordiali saluti|met vriendelijke groet(?:en)?';

export const farewellLine = pattern('iu', `^(?:${farewells})[\\s,.!]*$`);

const introductions = anyOf(
  "this is|i am|i['’]m|it['’]s|name:|addressed to|in the name of|ich bin|je suis|soy|sono|ik ben|" +
    'mr\\.?|mrs\\.?|ms\\.?|miss|dr\\.?|herr|frau|madame|monsieur|señora?|dear|hi|hello|hallo|' +
    'wife|husband|partner|son|daughter|mother|mum|mom|father|dad|sister|brother|friend|neighbou?r|colleague',
);
const signingOff = anyOf('regards|thanks|thank you|cheers|best|sincerely|danke|merci|gracias');
const nameFollows =
  "my name is|my name['’]s|mein name ist|ich hei(?:ß|ss)e|je m['’]appelle|me llamo|mi nombre es|mi chiamo|mijn naam is";
const notAName = '(?!(?:and|und|et|y|e|en|i|my|the|order)\\b)';

/** The first group of each is a name. */
export const namePatterns = [
  pattern('gu', wordStart, introductions, `,? (${fullName})`),
  pattern('giu', `(?:${nameFollows}) ([\\p{L}'’-]{2,30}(?: ${notAName}[\\p{L}'’-]{2,30})?)`),
  pattern('gmu', `(?:${wordStart}${signingOff}[,.!]? |[-–—] ?)(${fullName})\\.?$`),
  // Two capitalised words in the middle of a sentence, or a last line of nothing else.
  pattern('gu', String.raw`(?<=[\p{Ll},] )(?=${capitalised} ${particle}\p{Lu})(${fullName})`),
  pattern('gu', String.raw`\n(${fullName})\s*$`),
];

/** They follow a greeting or start an address, and name nobody. */
export const notNames = new Set(
  (
    'team support customer service there all sir madam order refund refunds return please thanks thank you ' +
    'the and not my info mail shop sales hello contact test admin very sorry still regards van von der den'
  ).split(' '),
);

const streetKinds =
  'street|st|road|rd|avenue|ave|lane|ln|drive|boulevard|blvd|court|ct|place|pl|terrace|square|crescent|close|way|highway|hwy|parkway|gardens';
const notAStreet = '(?!(?:of|the|a|an|on|in|to|for|days?|weeks?|are|is|were|was)\\b)';
const town = String.raw`(?:,? (?:in )?${capitalised}){0,3}`;
const streetStarts = anyOf('rue|avenue|boulevard|chemin|calle|avenida|plaza|rua|piazza|viale');

/** In the order in which they are applied, each with what takes its place. */
export const addressPatterns: [RegExp, string][] = [
  [
    pattern(
      'giu',
      wordStart,
      String.raw`\d{1,6}[a-z]?,? (?:${notAStreet}[\p{L}\d'’.-]{1,30} ){1,4}(?:${streetKinds})`,
      wordEnd,
    ),
    '[address]',
  ],
  [
    pattern(
      'giu',
      wordStart,
      String.raw`[\p{L}-]{0,40} ?(?:stra(?:ß|ss)e|str\.|weg|platz|allee|gasse|straat|laan|gracht|gatan|vägen) \d{1,4}[a-z]?`,
      wordEnd,
    ),
    '[address]',
  ],
  [
    pattern(
      'gu',
      wordStart,
      String.raw`(?:\d{1,4},? )?(?:${streetStarts}|Via) (?:\p{Ll}{1,5}[ '’]){0,3}${fullName}(?:,? \d{1,4}${wordEnd})?`,
    ),
    '[address]',
  ],
  [
    pattern(
      'giu',
      wordStart,
      String.raw`(?:p\.? ?o\.? box|postfach|apt\.?|apartment|flat|suite) #?\d{1,6}[a-z]?`,
      wordEnd,
    ),
    '[address]',
  ],
  // Postcodes: British, Canadian, Dutch, American, and those before a town.
  [
    pattern(
      'giu',
      wordStart,
      String.raw`(?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)`,
      wordEnd,
    ),
    '[address]',
  ],
  [
    pattern(
      'gu',
      wordStart,
      String.raw`(?:\d{4} ?[A-Z]{2}|(?:[A-Z]{2} )?\d{5}(?:-\d{4})?|\d{4}(?= \p{Lu}\p{Ll}))`,
      wordEnd,
    ),
    '[address]',
  ],
  [pattern('gu', String.raw`\[address\](?:${town},?\s{1,2}\[address\]){0,5}${town}`), '[address]'],
];

/** These go first, because an order number or a name may be a part of one. */
export const contactPatterns: [RegExp, string][] = [
  [/[^\s@<>(),;:]{1,64}@[^\s@<>(),;:]{0,254}[\p{L}\p{N}]/gu, '[email]'],
  [/(?:https?:\/\/|www\.)\S+/giu, '[link]'],
  [/(?<!\S)@[\w.]{2,30}/g, '[handle]'],
  [/\[card ending \d{4}\]/g, '[card]'],
  [
    /(?<=\b(?:ending|ends|last (?:4|four)(?: digits)?)(?: in| with| are| is|:)? )\d{4}\b|[*x•]{4}[ -]?\d{4}\b/gi,
    '[card]',
  ],
];

export const numberPatterns: [RegExp, string][] = [
  // The middle of an IBAN has been taken for a card.
  [/\b[A-Z]{2}\d{2} ?(?:[A-Z]{4} ?)?\[card\](?: ?\d{1,4}\b){0,3}/g, '[account]'],
  [/\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3}\b)?/g, '[account]'],
  [pattern('gu', wordStart, String.raw`[+(]{0,2}\d(?:[ .()/-]{0,2}\d){6,24}`, wordEnd), '[number]'],
];

/** A provider's id, or a token with too many digits to be a size or a quantity. */
export function looksLikeAnId(token: string): boolean {
  const digits = token.replace(/\D/g, '').length;
  return /^[a-z]{2,5}_\w{4,}$/.test(token) || digits >= 5 || (digits >= 2 && token.length >= 10);
}
