/** The hashed features of a whole message, followed by those of each sentence if it has several. */
export type Passages = Uint32Array[];

export const buckets = 2 ** 17;

/** One row of `labels.length` weights for each bucket. */
export interface LinearModel<Label extends string> {
  /** The last one is the label of a message that says none of the others. */
  labels: readonly Label[];
  weights: Float32Array;
}

export interface Scores {
  probabilities: number[];
  /** For each label, the sentence that its score rests on. */
  evidence: Uint32Array[];
}

export function featureValue(passage: Uint32Array): number {
  return 1 / Math.sqrt(passage.length + 20);
}

function passageScores(
  { labels, weights }: LinearModel<string>,
  passage: Uint32Array,
): Float64Array {
  const width = labels.length;
  const sums = new Float64Array(width);
  for (const bucket of passage) {
    for (let label = 0; label < width; label += 1) {
      sums[label] = (sums[label] ?? 0) + (weights[bucket * width + label] ?? 0);
    }
  }
  const value = featureValue(passage);
  return sums.map((sum) => sum * value);
}

/**
 * A label scores the whole message plus its best sentence. The second term keeps one line of
 * request from drowning in a long letter. The last label takes its worst sentence instead: a
 * letter asks for nothing only if none of its sentences does, however many pleasantries it has.
 */
export function score(model: LinearModel<string>, passages: Passages): Scores {
  const scores = passages.map((passage) => passageScores(model, passage));
  const evidence: Uint32Array[] = [];
  const logits = model.labels.map((_, label) => {
    const sign = label === model.labels.length - 1 ? -1 : 1;
    const of = (passage: number): number => scores[passage]?.[label] ?? 0;
    let best = passages.length - 1;
    for (let passage = 1; passage < passages.length; passage += 1) {
      if (sign * of(passage) > sign * of(best)) best = passage;
    }
    evidence.push(passages[best] ?? new Uint32Array());
    return of(0) + of(best);
  });
  const highest = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - highest));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return { probabilities: odds.map((each) => each / total), evidence };
}

export function predict<Label extends string>(
  model: LinearModel<Label>,
  passages: Passages,
): { label: Label; probability: number } {
  const { probabilities } = score(model, passages);
  const probability = Math.max(...probabilities);
  return { label: model.labels[probabilities.indexOf(probability)] as Label, probability };
}
