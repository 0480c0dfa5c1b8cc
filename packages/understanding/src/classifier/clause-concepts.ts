import { wordSet } from '../words.js';
import { conceptsOf } from './concepts.js';

type Concepts = (string | undefined)[];

const remedies = wordSet('refund refunded return replace invoice cancel');
const bridgingConcepts = wordSet('want mine');
const bridgingWords =
  wordSet(`a an the any for to be you me after looking about issue process bother interested in
  send or asked requested wanted de un une el il o um`);
const givesBack = wordSet('money send offer get want refund charge');

/** In "I don't want a refund" the remedy is refused, which is the opposite of asking for it. */
function isRefused(words: string[], concepts: Concepts, at: number): boolean {
  for (let before = at - 1; before >= Math.max(0, at - 8); before -= 1) {
    const [word = '', concept = ''] = [words[before], concepts[before]];
    if (concept === 'not') return !/^(?:cant|cannot|without)$/.test(word);
    if (/^(?:rather than|instead of)$/.test(`${words[before - 1]} ${word}`)) return true;
    const bridges =
      concept === concepts[at] ||
      (remedies.has(concept) && words[before + 1] === 'or') ||
      bridgingConcepts.has(concept) ||
      bridgingWords.has(word);
    if (!bridges) return false;
  }
  return false;
}

/** In "your refund policy" the remedy only says which policy is meant. */
function namesPolicy(concepts: Concepts, at: number): boolean {
  return concepts.slice(at, at + 4).find((concept) => concept !== concepts[at]) === 'policy';
}

/** Concepts for the words of one clause, read in each other's light. */
export function conceptsInClause(words: string[]): Concepts {
  const concepts = conceptsOf(words);
  const somethingGoesBack = concepts.some((concept) => givesBack.has(concept ?? ''));
  return concepts.map((concept, at) => {
    if (concept === 'back' && !somethingGoesBack) return undefined;
    if (concept === undefined || !remedies.has(concept)) return concept;
    if (namesPolicy(concepts, at)) return 'remedyPolicy';
    return isRefused(words, concepts, at) ? `no ${concept}` : concept;
  });
}
