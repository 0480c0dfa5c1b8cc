import { anyOf, fold, phrases, wordsOf } from '../words.js';
import { withdrawsRequest } from './second-thoughts.js';

/** An answer that is only a yes or a thank-you is short; a longer text says something else too. */
const longestShortAnswer = 600;

const signOff =
  anyOf(`(?:(?:best|kind|warm|warmest) )?regards, best(?: wishes)?, all the best, sincerely,
  yours(?: sincerely| faithfully| truly)?, (?:mit )?(?:freundlichen?|viele|beste|liebe) grussen?, mfg, lg,
  (?:bien )?cordialement, (?:un )?saludos?, atentamente, (?:cordiali )?saluti,
  (?:met vriendelijke )?groet(?:en)?, cumprimentos`);
const thanks = anyOf(`(?:many )?thanks?(?: you| u)?, thankyou, thx, thnx, tnx, ty, tysm, ta, cheers,
  (?:much |really |i |i really )?appreciated?(?: it| that| your help| the help)?, (?:vielen|besten|herzlichen) dank,
  danke(?: schon| sehr|schon)?, merci(?: beaucoup| bien)?, (?:muchas |mil )?gracias, grazie(?: mille)?,
  (?:hartelijk )?bedankt, dank (?:je|u)(?: wel)?, dankjewel, (?:muito )?obrigad[oa], tack, takk?, dziekuje`);
const politeness = phrases(
  `${thanks}(?: (?:so|very) much| a lot| a million| again| kindly| all| guys| in advance){0,2}(?: for (?:(?:all )?(?:your|the) (?:(?:quick|fast|prompt|speedy|kind|great) )?(?:help|reply|response|answer|support|assistance|update|time|refund|service|info|information)|everything|that|helping(?: me)?|letting me know|confirming|(?:sorting|resolving|fixing|handling) (?:it|this|that)(?: out)?(?: so (?:quickly|fast))?|getting back to me)| fur (?:die|ihre) (?:schnelle )?(?:hilfe|antwort)| pour votre (?:aide|reponse)| por (?:su|tu|la) ayuda)?,
  ${signOff}, (?:hi|hello|hey|dear)(?: there| team| support| again)?, good (?:morning|afternoon|evening),
  hallo, bonjour, hola, ciao, take care, you too,
  have a (?:nice|good|great|lovely) (?:day|one|weekend|evening)`,
  'g',
);
const closingLine = new RegExp(`^(?:${signOff}|${thanks})[,.!]?$`);
const nameLine = /^[-– ]{0,2}\p{Lu}[\p{L}.'-]{0,20}(?: \p{Lu}[\p{L}.'-]{0,20}){0,2}$/u;
const notAName =
  phrases(`no, not, dont, wait, stop, cancel, refund, help, but, broken, damaged, wrong, yes,
  never, nein, non, agent, human, manager, replace\\w{0,4}, return, unless, if, only, urgent,
  maybe, later, tomorrow, perhaps, actually, hold, unsure, partly, half, instead, why, where, when, sorry`);

const yes =
  anyOf(`y, ye+s+, yea+h?, yep, yup, ya, sure(?: thing)?, ok(?:ay|ey)?, k, alright, all right, absolutely,
  definitely, certainly, of course, correct, exactly, affirmative, (?:i )?confirm(?:ed)?, (?:i )?agreed?,
  (?:i )?accept(?:ed)?, (?:i )?approved?, (?:you can )?go ahead(?: with)?, go for it, (?:you can )?proceed(?: with)?,
  (?:lets )?do (?:it|that|so), please do, (?:that |it )?sounds (?:good|great|fine|right|perfect),
  (?:thats|that is|this is|its|it is) (?:fine|right|correct|ok|okay|good|great|perfect),
  (?:that |it )?works(?: for me)?, fine(?: by me| with me)?, perfect, deal, ja(?: gerne?)?, genau, einverstanden,
  (?:ich )?bestatige, in ordnung, oui, d accord, je confirme, si, claro, vale, de acuerdo, confirmo,
  adelante, va bene, confermo, certo, sim, akkoord, graag, prima`);
const besideYes =
  anyOf(`please, pls, plz, and, then, now, great, good, oh, no problem, no worries, i do, i am, i would,
  that would be (?:great|fine|good|perfect), (?:issue|process|send|make) (?:it|the refund|my refund),
  refund (?:it|me|that|them), (?:i want |id like |i would like )?(?:the|my|a) refund, refund, that, it,
  to my (?:original )?card, bitte, s il vous plait, sil vous plait, svp, por favor, per favore`);
const no = anyOf(`n, no+, nope, nah, no way, negative, not (?:now|really|anymore|any more|at all),
  (?:absolutely|definitely|certainly|of course|id rather|i would rather) not,
  (?:please )?(?:dont|do not)(?= (?:do|refund|proceed|go|process|send|bother)|$), stop, cancel(?: it| that)?$,
  i (?:decline|refuse|reject), i (?:dont|do not) (?:confirm|agree|accept),
  (?:thats|that is) (?:wrong|incorrect|not (?:right|correct)), nein, non, nee, nao, nej, nie`);
const acknowledgement =
  anyOf(`ok(?:ay|ey)?, k+, alright, all right, great, perfect, good, fine, cool, nice, awesome,
  brilliant, excellent, wonderful, lovely, amazing, fantastic, super, got it, noted, understood, i see, will do,
  i understand, sounds (?:good|great), (?:thats|that is) (?:great|perfect|fine|all|good|helpful), all good,
  that help(?:s|ed), no (?:problem|worries), fair enough, makes sense, good to know, (?:good)?bye, anyway, received, and, oh, ah, wow, very,
  youre (?:the best|great|a star), youve been (?:very |so )?helpful, alles klar, prima, perfekt, parfait,
  d accord, vale, perfecto, genial, perfetto, va bene, top`);

const yesPhrases = new RegExp(`\\b${yes}\\b`, 'g');
const besideYesPhrases = new RegExp(`\\b${besideYes}\\b`, 'g');
const startsWithNo = new RegExp(`^(?:(?:actually|sorry|oh|um|hmm|well|wait) ){0,2}${no}\\b`);
const acknowledgements = new RegExp(`\\b${acknowledgement}\\b`, 'g');
const friendlySymbols = /[👍👌✅🙏🙂😊😀😁❤♥]|\p{Emoji_Modifier}|:\+1:|[:;]-?\)/gu;
const thumbsUp = /[👍👌✅]|:\+1:/u;

/** Drops "Regards, / Pat Doe" and "Hi Sam," since a name is not part of the answer. */
function withoutNames(text: string): string {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const last = lines.at(-1) ?? '';
  const isName = (line: string): boolean =>
    nameLine.test(line) && !notAName.test(fold(line)) && !withdrawsRequest(line);
  if (lines.length > 1 && isName(last)) {
    const signed = closingLine.test(fold(lines.at(-2) ?? '')) || /\n\s*\n[^\n]*$/.test(text.trim());
    if (signed && !closingLine.test(fold(last))) lines.pop();
  }
  return lines
    .join('\n')
    .replace(
      /\b(Hi|Hello|Dear|Hey|[Tt]hanks|[Tt]hank you|[Rr]egards|Cheers)[,.]? (\p{Lu}\p{Ll}{1,15})(?=[,.!]?(?:\n|$))/gu,
      (whole, greeting: string, name: string) => (isName(name) ? greeting : whole),
    );
}

function spaced(text: string): string {
  return wordsOf(fold(text)).join(' ');
}

function without(text: string, pattern: RegExp): string {
  return text.replace(pattern, ' ').replace(/ +/g, ' ').trim();
}

/** A question mark or an unknown symbol, such as 👎, can turn the words round. */
function hasDoubtfulSymbol(text: string): boolean {
  return /[?¿？]|:-?\(|\p{Extended_Pictographic}/u.test(text.replace(friendlySymbols, ''));
}

/** Yes only when every word agrees: a condition, a question or anything unknown is unclear. */
export function readAnswer(text: string): 'yes' | 'no' | 'unclear' {
  if (text.length > longestShortAnswer) return withdrawsRequest(text) ? 'no' : 'unclear';
  const words = without(spaced(withoutNames(text)), politeness);
  const rest = without(words, yesPhrases);
  const agrees =
    (rest !== words || thumbsUp.test(text)) && !/\b(?:yeah right|yeah sure)\b/.test(words);
  if (agrees && !hasDoubtfulSymbol(text) && without(rest, besideYesPhrases) === '') return 'yes';

  const turnsRound =
    /^no (?:problem|worries|idea|se)\b|\b(?:yes|(?<!not |dont )(?:proceed|do it|go ahead))\b/.test(
      words,
    );
  if (startsWithNo.test(words) && !turnsRound) return 'no';
  if (words === '' && /👎|❌/u.test(text)) return 'no';
  return withdrawsRequest(text) && !/^yes\b/.test(words) ? 'no' : 'unclear';
}

/** Thanks or an acknowledgement and nothing else, which needs no answer. */
export function isCourtesy(text: string): boolean {
  if (text.length > longestShortAnswer || hasDoubtfulSymbol(text)) return false;
  const words = spaced(withoutNames(text).replace(friendlySymbols, ' '));
  if (words === '') return text.search(friendlySymbols) >= 0;
  if (/^(?:hi|hello|hey|hallo|bonjour|hola|ciao|and|good \w+)(?: there| team| again)?$/.test(words))
    return false;
  return without(without(words, politeness), acknowledgements) === '';
}
