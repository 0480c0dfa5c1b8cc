// Which passage, if any, answers a customer's question about the policy.
import type { KnowledgeAnswer, Passage } from '@makegood/contracts';
import { findContradictions, type PolicyWindows } from './contradictions.js';
import type { Hit } from './ranking.js';
import { allows, statementsIn } from './statements.js';
import { sentencesIn, subjectWordsIn } from './subject-words.js';

export interface Question {
  /** What to search for. */
  query: string;
  /** The words that set it apart from "What is your return policy?". Empty if none does. */
  subject: string;
  /** It asks how long there is to return something. */
  isAboutTheWindow: boolean;
}

export interface Rules extends PolicyWindows {
  /** Some goods or reasons have another window, or none. */
  hasExceptions: boolean;
  /** The similarity from which a passage answers a question whose words it lacks. */
  answersAbove?: number | undefined;
}

const asking =
  /\?|^(?:what|how|who|when|where|which|can|could|do|does|is|are|will|may)\b|\b(?:tell me|to know|wondering|explain)\b/i;
const askingHowLong =
  /\bhow (?:long|many days|much time)\b.{0,30}\b(?:have|got|can|allowed)\b|\b(?:window|deadline|time limit|(?:return|refund) period)\b|\buntil when\b/i;
/** As in "Can I return them?", where what is meant was said before. */
const pointingBack =
  /\b(?:it|them|these|those|this|that)\W*$|\b(?:return|refund|send) (?:it|them)\b|\b(?:is|are) (?:it|they|this|that)\b(?! possible)/i;
const windowWords = 'return refund within days';
const passagesCompared = 20;

/** Greetings, stories and signatures are left out, since no document would cover them. */
export function questionIn(text: string): Question {
  const sentences = sentencesIn(text);
  const asked = sentences.flatMap((sentence, index) => {
    if (!asking.test(sentence)) return [];
    const leansBack = pointingBack.test(sentence) && subjectWordsIn(sentence).length === 0;
    return leansBack ? sentences.slice(Math.max(0, index - 1), index + 1) : sentence;
  });
  const question = (asked.length > 0 ? asked : sentences).join(' ');
  const subject = subjectWordsIn(question).join(' ');
  const isAboutTheWindow = subject === '' || askingHowLong.test(question);
  const query = isAboutTheWindow ? `${question} ${windowWords}` : question;
  return { query, subject, isAboutTheWindow };
}

function statesAWindow(passage: Passage): boolean {
  return statementsIn(passage).some(({ window }) => window !== null);
}

/** "Shoes can be returned within 30 days" does not, even if everything else can too. */
function statesTheRule(passage: Passage, days: number): boolean {
  return statementsIn(passage).some(({ window, sentence }) => {
    const [opening = ''] = sentence.split(/return|refund|\d/i);
    return window !== null && allows(window, days) && subjectWordsIn(opening).length === 0;
  });
}

export function chooseAnswer(question: Question, hits: Hit[], rules: Rules): KnowledgeAnswer {
  const compared = hits.slice(0, passagesCompared);
  const passages = compared.map(({ passage }) => passage);
  const { answersAbove = Infinity } = rules;
  const covering = compared
    .filter(({ coverage, similarity }) => coverage > 0.5 || (similarity ?? -1) >= answersAbove)
    .toSorted((one, other) => Number(other.coverage === 1) - Number(one.coverage === 1))
    .map(({ passage }) => passage);

  // With one window for everything, it is also the window for whatever the customer names.
  const isGeneral =
    question.subject === '' ||
    (question.isAboutTheWindow && !rules.hasExceptions && covering.length === 0);
  const sources = isGeneral ? passages.filter(statesAWindow) : covering;

  const disputed = findContradictions(passages, rules)
    .filter(({ passageIds }) => sources.some(({ id }) => passageIds.includes(id)))
    .flatMap(({ passageIds }) => passageIds);
  if (disputed.length > 0) return { outcome: 'contradicted', passageIds: [...new Set(disputed)] };

  const passage = isGeneral ? sources.find((each) => statesTheRule(each, rules.days)) : sources[0];
  if (passage) return { outcome: 'quoted', passage };
  return { outcome: isGeneral ? 'window' : 'not_covered' };
}
