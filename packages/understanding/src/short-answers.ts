import { anyOf, fold, phrases, wordsOf } from './words.js';

/** An answer that is only a yes or a thank-you is short; a longer text says something else too. */
const longestShortAnswer = 600;
const longestRead = 8000;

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
  `${thanks}(?: (?:so|very) much| a lot| a million| again| kindly| all| guys| anyway| in advance){0,2}(?: for (?:(?:all )?(?:your|the) (?:(?:quick|fast|prompt|speedy|kind|great) )?(?:help|reply|response|answer|support|assistance|update|time|refund|service|info|information)|everything|that|helping(?: me)?|letting me know|confirming|(?:sorting|resolving|fixing|handling) (?:it|this|that)(?: out)?(?: so (?:quickly|fast))?|getting back to me)| fur (?:die|ihre) (?:schnelle )?(?:hilfe|antwort)| pour votre (?:aide|reponse)| por (?:su|tu|la) ayuda)?,
  ${signOff}, (?:hi|hello|hey|dear)(?: there| team| support| again)?, good (?:morning|afternoon|evening),
  hallo, bonjour, hola, ciao, (?:good)?bye, take care, you too,
  have a (?:nice|good|great|lovely) (?:day|one|weekend|evening)`,
  'g',
);
const closingLine = new RegExp(`^(?:${signOff}|${thanks})[,.!]?$`);
const nameLine = /^[-– ]{0,2}\p{Lu}[\p{L}.'-]{0,20}(?: \p{Lu}[\p{L}.'-]{0,20}){0,2}$/u;
const notAName =
  phrases(`no, not, dont, wait, stop, cancel, refund, help, but, broken, damaged, wrong, yes,
  never, nein, non, agent, human, manager, replace\\w{0,4}, return, unless, if, only, urgent`);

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
  refund (?:it|me|that|them)?, (?:i want |id like |i would like )?(?:the|my|a) refund, refund, that, it,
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
  that help(?:s|ed), no (?:problem|worries), fair enough, makes sense, good to know, and, oh, ah, wow, very,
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
      /\b(Hi|Hello|Dear|Hey|[Tt]hanks|[Tt]hank you|[Rr]egards|Cheers),? (\p{Lu}\p{Ll}{1,15})(?=[,.!]?(?:\n|$))/gu,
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
    /^no (?:problem|worries|idea|se)\b|\b(?:yes|go ahead|(?<!not |dont )(?:proceed|do it))\b/.test(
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

function clausesOf(text: string): string[] {
  return fold(text.slice(0, longestRead))
    .split(/[.,;:!?\n]|\bbut\b/)
    .map((clause) => wordsOf(clause).join(' '))
    .filter(Boolean);
}

const theRequest =
  '(?:(?:my|the|this|that|our) )?(?:(?:last|previous|earlier) )?(?:refund|return|request|claim)';
const withdrawal =
  phrases(`never ?mind(?! the| that| about the), nvm, forget (?:about )?(?:it|that|${theRequest})$,
  (?:cancel|withdraw|withdrawing|retract|stop|drop|disregard|ignore|scrap|call off) ${theRequest}(?! (?:polic|rule|limit|window)\\w{0,4}),
  (?:ill|i will|well|we will|decided to|going to|gonna|id like to|id rather|i want to|happy to|i think ill) (?:just )?keep (?:it|them|everything|the (?!receipt|box|packag)\\w{1,20}),
  (?:im|i am|we are) keeping (?:it|them|everything|the \\w{1,20}),
  (?:dont|do not|no longer|wont) (?:want|need|require|be needing) (?:a|the|my|any|that|this) (?:refund|money back|return),
  (?:dont|do not|no longer) (?:want|need|wish) to return, no (?:need (?:for a|for the|to) refund|refund (?:is )?(?:needed|necessary|required)),
  (?:dont|do not) (?:refund (?:it|me|anything)|(?:process|issue) ${theRequest}), refund is(?: not|nt| no longer) (?:needed|necessary),
  changed my mind about (?:the |my )?(?:refund|return|returning),
  hat sich erledigt, ich behalte, behalte (?:es|ihn|sie), keine (?:ruck)?erstattung mehr, laissez tomber,
  je (?:le |la |les |vais le |vais la )garder?, annule[rz] ma demande, me l[oa]s? quedo, olvidelo,
  ya no (?:quiero|necesito) (?:el|un) reembolso, cancel(?:ar|e|en) mi solicitud, l[oa] tengo comunque,
  lascia(?:te)? (?:stare|perdere), annull(?:are|ate) la (?:mia )?richiesta, laat maar, ik hou(?:d)? (?:het|hem)`);
const unmeant = phrases(
  'dont, not, never, didnt, cant, wont, if, unless, why, whether, or, how, can i, could i, should i, you said',
);
const stillAsks =
  phrases(`refund (?:me|it|the|my|them|order|only|just), (?:want|like|need|expect) (?:a|my|the) (?:\\w{1,9} )?(?:refund|money),
  (?:just|only|please) refund, (?:return|send back) the, money back, still want`);

/** The customer calls the whole request off. Keeping one item while asking for another is not that. */
export function withdrawsRequest(text: string): boolean {
  let withdraws = false;
  for (const clause of clausesOf(text)) {
    const match = withdrawal.exec(clause);
    if (match === null) {
      const ask = stillAsks.exec(clause);
      if (ask && (withdraws || /\b(?:just|only)\b/.test(clause))) return false;
      if (withdraws && /^(?:if|unless|as long as|provided)\b/.test(clause)) return false;
      continue;
    }
    const [before, after] = [
      clause.slice(0, match.index),
      clause.slice(match.index + match[0].length),
    ];
    if (unmeant.test(before) || /\b(?:if|unless|until)\b/.test(after)) continue;
    if (stillAsks.test(after) || (stillAsks.test(before) && /keep/.test(match[0]))) return false;
    withdraws = true;
  }
  const keepsOneItem = /\bkeep(?:ing)? the\b/i.test(text.slice(0, longestRead));
  return (
    withdraws &&
    !(
      keepsOneItem &&
      clausesOf(text).some((clause) => stillAsks.test(clause) && !withdrawal.test(clause))
    )
  );
}

const objection =
  phrases(`unfair, unacceptable, unreasonable, ridiculous, outrageous, absurd, nonsense, a joke, a scam, rip ?off,
  (?:not|isnt|hardly) (?:\\w{1,9} )?(?:fair|acceptable|right|true|correct|good enough|ok|okay), reconsider\\w{0,5}, appeal(?:ing)?,
  disagree, (?:dont|do not|cant|cannot|wont|will not|refuse to) (?:agree|accept), (?:dispute|contest|challenge|object to) (?:this|that|the|your|it),
  (?:look at|check|review|consider) (?:it|this|that|my \\w{1,9}|the \\w{1,9}) again, (?:look|check|think) again,
  (?:another|a second) (?:look|opinion|review), review (?:this|that|the|your) decision, make an exception, escalate\\w?,
  (?:you are|youre|thats|that is|this is|decision is|you got (?:it|this|that)) (?:just |simply )?(?:wrong|mistaken|incorrect),
  (?:must be|made|there is|theres|has been) (?:a|some) (?:mistake|error), cant be (?:right|serious),
  (?:not happy|unhappy|not satisfied) with (?:this|that|the|your) (?:decision|answer|outcome|response),
  (?:im|i am) (?:legally )?entitled, my (?:consumer |legal |statutory )?rights, charge ?back, small claims, trading standards,
  lawyer, legal action, i insist, still (?:want|expect|need) (?:a|my|the) (?:refund|money), (?:was|is|am|im) (?:still |well )?within the,
  nicht (?:fair|akzeptabel|einverstanden|in ordnung), inakzeptabel, widerspruch, (?:erneut|nochmal|noch einmal) (?:zu )?prufen,
  injuste, inacceptable, pas d accord, pas juste, je conteste, reexaminer, injusto, inaceptable, no es justo,
  no estoy de acuerdo, ingiusto, inaccettabile, non e giusto, non sono d accordo, oneerlijk, niet eerlijk,
  onacceptabel, niet (?:mee )?eens, inaceitavel, nao concordo`);

/** The customer objects to a decision. Meant for the message that follows a denial. */
export function disputesOutcome(text: string): boolean {
  return clausesOf(text).some((clause) => {
    const match = objection.exec(clause);
    const waived = /\b(?:not|dont|wont|no need to|isnt|i)(?: going to| want to| wish to)? $/;
    if (match === null) return false;
    const before = clause.slice(0, match.index);
    return !waived.test(before) || (/\bi $/.test(before) && !match[0].startsWith('made'));
  });
}
