import type { Intent, Reason } from '@makegood/contracts';
import { intentLabels, reasonLabels, type Classifier } from './classifier-file.js';
import { passagesOf } from './features.js';
import { buckets, featureValue, score, type LinearModel, type Passages } from './linear-model.js';
import { Random } from './random.js';

export interface LabelledText {
  text: string;
  intent: Intent;
  /** Null when the text gives no reason; left out when nobody has looked. */
  reason?: Reason | null | undefined;
  /** How much it counts beside an ordinary example, which is 1. */
  weight?: number | undefined;
}

interface Sample {
  passages: Passages;
  label: number;
  weight: number;
}

const epochs = 10;
const learningRate = 1.5;
/** Hiding features at random stops the model from resting on one word of an example. */
const dropout = 0.45;
/** Aiming a little short of certainty keeps the confidence honest on wording it has not seen. */
const doubt = 0.01;

function thinned(passage: Uint32Array, random: Random): Uint32Array {
  return passage.filter(() => !random.chance(dropout));
}

function nudge(
  { labels, weights }: LinearModel<string>,
  passage: Uint32Array,
  label: number,
  amount: number,
): void {
  const change = amount * featureValue(passage);
  for (const bucket of passage) {
    const at = bucket * labels.length + label;
    weights[at] = (weights[at] ?? 0) + change;
  }
}

/** Softmax regression by stochastic gradient descent. */
function fit<Label extends string>(
  labels: readonly Label[],
  samples: Sample[],
  start?: LinearModel<Label>,
): LinearModel<Label> {
  const model = {
    labels,
    weights: start?.weights.slice() ?? new Float32Array(buckets * labels.length),
  };
  const random = new Random(1);
  let stepsLeft = epochs * samples.length;
  for (let epoch = 0; epoch < epochs; epoch += 1) {
    for (const sample of random.shuffled(samples)) {
      const rate = (learningRate * sample.weight * stepsLeft) / (epochs * samples.length);
      stepsLeft -= 1;
      const passages = sample.passages.map((passage) => thinned(passage, random));
      const { probabilities, evidence } = score(model, passages);
      probabilities.forEach((probability, label) => {
        const target = label === sample.label ? 1 - doubt : doubt / (labels.length - 1);
        const error = target - probability;
        if (Math.abs(error) < 0.002) return;
        for (const passage of [passages[0], evidence[label]]) {
          if (passage) nudge(model, passage, label, rate * error);
        }
      });
    }
  }
  return model;
}

/** With `start`, training goes on from those weights and keeps what they had learnt. */
export function trainClassifier(examples: readonly LabelledText[], start?: Classifier): Classifier {
  const intents: Sample[] = [];
  const reasons: Sample[] = [];
  for (const { text, intent, reason, weight = 1 } of examples) {
    const passages = passagesOf(text);
    if (passages.length === 0) continue;
    intents.push({ passages, label: intentLabels.indexOf(intent), weight });
    if (reason !== undefined)
      reasons.push({ passages, label: reasonLabels.indexOf(reason ?? 'none'), weight });
  }
  return {
    intent: fit(intentLabels, intents, start?.intent),
    reason: fit(reasonLabels, reasons, start?.reason),
  };
}
