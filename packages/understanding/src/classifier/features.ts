import { fold, wordSet } from '../words.js';
import { conceptsInClause } from './clause-concepts.js';
import { respelt, topicOf } from './concepts.js';
import { buckets, type Passages } from './linear-model.js';

/** Raise it when features change meaning: weights trained on the old ones are then refused. */
export const featureVersion = 2;

/** A long message is read at both ends, where people say what they want. */
const readAtEachEnd = 1000;
const conceptReach = 4;
const mostConcepts = 16;
const negationReach = 4;
/** These add feeling but no meaning, and would part words that belong together. */
const intensifiers = wordSet(
  'bloody damn damned goddamn fucking freaking frigging effing flipping',
);

// Jest's sandbox makes each look-up of a global slow, and this runs for every letter.
const { imul } = Math;

function mix(hash: number, code: number): number {
  return imul(hash ^ code, 16_777_619);
}

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at += 1) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** Each feature is a hash of its kind and parts. One that is added twice counts twice. */
class FeatureSet {
  readonly hashes = new Set<number>();

  add(kind: number, first: number, second = 0, third = 0, strength = 1): void {
    for (let copy = 0; copy < strength; copy += 1) {
      let hash = mix(mix(kind * 8 + copy + 1, 0x9e3779b9), first);
      hash = mix(hash ^ (hash >>> 15), second);
      hash = mix(hash ^ (hash >>> 15), third);
      this.hashes.add(((hash ^ (hash >>> 16)) >>> 0) % buckets);
    }
  }
}

enum Kind {
  Bias,
  Word,
  WordPair,
  Letters,
  Negated,
  Concept,
  ConceptPair,
  ConceptTriple,
  Shape,
  Mood,
  Company,
  OnTopic,
}

function addLetters(features: FeatureSet, word: string): void {
  const padded = ` ${word} `;
  for (let start = 0; start + 4 <= padded.length; start += 1) {
    features.add(Kind.Letters, hashOf(padded.slice(start, start + 4)));
  }
}

function addClause(features: FeatureSet, words: string[]): string[] {
  const concepts = conceptsInClause(words);
  const isRefused = (at: number): boolean => concepts[at]?.startsWith('no ') ?? false;
  const hashes = words.map((word, at) => hashOf(isRefused(at) ? `no ${word}` : word));
  // The shape of a clause has concepts in place of words, so one example teaches all synonyms.
  const shapes = concepts.map((concept, at) => (concept ? ~hashOf(concept) : (hashes[at] ?? 0)));
  const seen: string[] = [];
  // "I want" or "where is" means something only together with what the clause is about.
  const topics = [...new Set(concepts.flatMap((concept) => topicOf(concept) ?? []))].map(hashOf);
  let negatedUntil = -1;

  words.forEach((word, at) => {
    const [hash, shape, concept] = [hashes[at] ?? 0, shapes[at] ?? 0, concepts[at]];
    features.add(Kind.Word, hash);
    features.add(Kind.WordPair, hashes[at - 1] ?? 0, hash);
    for (const topic of topics.length > 0 ? topics : [0]) {
      features.add(Kind.OnTopic, topic, shape);
      features.add(Kind.OnTopic, topic, shapes[at - 1] ?? 1, shape);
    }
    features.add(Kind.Shape, shapes[at - 1] ?? 0, shape);
    features.add(Kind.Shape, shapes[at - 2] ?? 1, shapes[at - 1] ?? 0, shape);
    if (word.length > 3 && !isRefused(at)) addLetters(features, word);
    if (at <= negatedUntil) features.add(Kind.Negated, shape, 0, 0, concept ? 2 : 1);
    if (concept && concept !== concepts[at - 1]) seen.push(concept);
    if (concept === 'not') negatedUntil = at + negationReach;
  });
  features.add(Kind.Shape, shapes.at(-1) ?? 0, 0);
  return seen;
}

function addConcepts(features: FeatureSet, concepts: string[]): void {
  const hashes = concepts.map(hashOf);
  hashes.forEach((hash, at) => {
    features.add(Kind.Concept, hash, 0, 0, 3);
    for (const earlier of hashes.slice(Math.max(0, at - conceptReach), at)) {
      features.add(Kind.ConceptPair, earlier, hash);
    }
    features.add(Kind.ConceptTriple, hashes[at - 1] ?? 0, hash, 0, 2);
    features.add(Kind.ConceptTriple, hashes[at - 2] ?? 1, hashes[at - 1] ?? 0, hash);
  });
}

function sentenceFeatures(sentence: string): Set<number> {
  const features = new FeatureSet();
  const concepts: string[] = [];
  for (const clause of sentence.split(
    /[,;:()]| - |[–—]|\b(?=(?:but|aber|sondern|mais|pero|because|so|just)\b)/,
  )) {
    const words = (clause.match(/[\p{L}\p{N}]{1,30}/gu) ?? [])
      .filter((word) => !intensifiers.has(word))
      .map((word) => (/\d/.test(word) ? '0' : respelt(word)));
    if (words.length === 0) continue;
    const found = addClause(features, words);
    addConcepts(features, found);
    concepts.push(...found);
  }
  if (features.hashes.size === 0) return features.hashes;

  features.add(Kind.Bias, 0);
  const asks = sentence.includes('?') ? 1 : 0;
  const present = [...new Set(concepts)].slice(0, mostConcepts).sort().map(hashOf);
  present.forEach((concept, at) => {
    features.add(Kind.Mood, asks, concept);
    for (const other of present.slice(0, at)) features.add(Kind.Company, other, concept);
  });
  return features.hashes;
}

export function partRead(text: string): string {
  if (text.length <= 2 * readAtEachEnd) return text;
  return `${text.slice(0, readAtEachEnd)}\n\n${text.slice(-readAtEachEnd)}`;
}

/** Empty when the text holds no word. */
export function passagesOf(text: string): Passages {
  // Mail clients wrap long lines, so a line end closes a sentence only after a short line.
  const sentences = fold(partRead(text))
    .replace(/(?<=[^\n]{55})\n(?=\S)/g, ' ')
    .split(/(?<=[.!?])\s|\n/)
    .map(sentenceFeatures)
    .filter((features) => features.size > 0);
  const passages = sentences.map((features) => Uint32Array.from(features));
  if (passages.length <= 1) return passages;

  const whole = new Set<number>();
  for (const passage of passages) for (const bucket of passage) whole.add(bucket);
  return [Uint32Array.from(whole), ...passages];
}
