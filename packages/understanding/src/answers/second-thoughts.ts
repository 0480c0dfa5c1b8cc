import { fold, phrases, wordsOf } from '../words.js';

const longestRead = 8000;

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
const unmeant =
  phrases(`dont, not, never, didnt, cant, wont, if, unless, why, whether, or, how, should i, you said,
  (?:did|have) you`);
const stillAsks =
  phrases(`refund (?:me|it|the|my|them|order|only|just|ord\\w{0,14}|\\d{1,14}), (?:just|only|please) refund,
  (?:want|like|need|expect) (?:a|my|the) (?:\\w{1,9} )?(?:refund|money), (?:return|send back) the, money back, still want`);
const complaint = phrases(
  '(?:is|are|was|were|arrived|came) (?:broken|damaged|faulty|cracked|missing|wrong)',
);
const condition = phrases('if, unless, until, as long as, provided');

/** The customer calls the whole request off. Keeping one item while asking for another is not that. */
export function withdrawsRequest(text: string): boolean {
  const clauses = clausesOf(text);
  return clauses.some((clause, at) => {
    const match = withdrawal.exec(clause);
    if (match === null) return false;
    const before = clause.slice(0, match.index);
    const after = clause.slice(match.index + match[0].length);
    const nextIsCondition = condition.exec(clauses[at + 1] ?? '')?.index === 0;
    if (unmeant.test(before) || condition.test(after) || nextIsCondition) return false;

    const later = [after, ...clauses.slice(at + 1, at + 20)].filter(
      (other) => !withdrawal.test(other),
    );
    if (later.some((other) => stillAsks.test(other))) return false;
    if (!/\bkeep/.test(match[0])) return true;

    // "I'll keep it safe" withdraws nothing, and "I'll keep the lamp" may leave a mug to refund.
    if (/^ (?:safe|in|for you|here|aside|ready|packed)\b/.test(after) || stillAsks.test(before))
      return false;
    const others = [...clauses.slice(Math.max(0, at - 20), at), ...later];
    const speaksOfOthers = others.some(
      (other) => !withdrawal.test(other) && (stillAsks.test(other) || complaint.test(other)),
    );
    return !(/\bthe\b/.test(match[0]) && speaksOfOthers);
  });
}

const objection =
  phrases(`unfair, unacceptable, unreasonable, ridiculous, outrageous, absurd, nonsense, a joke, a scam, rip ?off,
  (?:not|isnt|hardly) (?:\\w{1,9} )?(?:fair|acceptable|right(?! now| away)|true|correct|good enough|ok|okay), reconsider\\w{0,5}, appeal(?:ing)?,
  disagree, (?:dont|do not|cant|cannot|wont|will not|refuse to) (?:agree|accept), (?:dispute|contest|challenge|object to) (?:this|that|the|your|it),
  (?:look at|check|review|consider) (?:it|this|that|my \\w{1,9}|the \\w{1,9}) again, (?:look|check|think) again,
  (?:another|a second) (?:look|opinion|review), review (?:this|that|it|my case|(?:the|your) decision),
  (?:dont|do not) (?:think|believe) (?:thats|that is|this is) (?:fair|right|correct), only (?:just )?(?:arrived|came|got|received), make an exception, escalate\\w?,
  (?:you are|youre|thats|that is|this is|decision is|you got (?:it|this|that)) (?:just |simply )?(?:wrong|mistaken|incorrect),
  (?:must be|made|there is|theres|has been) (?:a|some) (?:mistake|error), cant be (?:right|serious),
  (?:not happy|unhappy|not satisfied) with (?:this|that|the|your) (?:decision|answer|outcome|response),
  (?:im|i am) (?:legally )?entitled, my (?:consumer |legal |statutory )?rights, charge ?back, small claims, trading standards,
  lawyer, legal action, i insist, still (?:want|expect|need) (?:a|my|the) (?:refund|money), (?:was|is|am|im) (?:still |well )?within the,
  nicht (?:fair|akzeptabel|einverstanden|in ordnung), inakzeptabel, widerspruch, (?:erneut|nochmal|noch einmal) (?:zu )?prufen,
  injuste, inacceptable, pas d accord, pas juste, je conteste, reexaminer, injusto, inaceptable, no es justo,
  no estoy de acuerdo, ingiusto, inaccettabile, non e giusto, non sono d accordo, oneerlijk, niet eerlijk,
  onacceptabel, niet (?:mee )?eens, inaceitavel, nao concordo`);

const waived = /\b(?:not|dont|wont|no need to|isnt)(?: going to| want to| wish to)? $/;

/** The customer objects to a decision. Meant for the message that follows a denial. */
export function disputesOutcome(text: string): boolean {
  return clausesOf(text).some((clause) => {
    const match = objection.exec(clause);
    if (match === null || /\bi made a mistake/.test(clause)) return false;
    return !waived.test(clause.slice(0, match.index).slice(-40));
  });
}
