import type { Reason } from '@makegood/contracts';
import { fold, wordSet, wordsOf } from '../words.js';
import { builtInClassifier, type Classifier } from './classifier-file.js';
import { conceptsOf } from './concepts.js';
import { partRead, passagesOf } from './features.js';
import { predict, type Passages } from './linear-model.js';

const leastConfidence = 0.5;
/** A product's name leans toward what usually goes wrong with it, and that is no reason yet. */
const leastConfidenceWithoutAComplaint = 0.9;

const complaints = wordSet('damaged defective work wrong described lost mind fit twice cancel not');

/** Goods whose names look like a complaint or a charge. */
const lookalikes =
  /\b(chargers?|stainless|stained glass|crackers?|freezers?|(leak|shatter)proof|scratching post|(picture|photo) frames?|ripped jeans|work (boots|gloves)|double (bed|duvet|mattress)|hole punch|jam jars?)\b/gi;

function complains(text: string): boolean {
  const words = wordsOf(fold(text));
  return conceptsOf(words).some((concept) => complaints.has(concept ?? ''));
}

/** A missing reason is asked for, while a wrong one could waive a return, so it errs toward null. */
export function reasonIn(text: string, passages: Passages, classifier: Classifier): Reason | null {
  const read = partRead(text);
  const plain = read.replace(lookalikes, 'item');
  const evidence = plain === read ? passages : passagesOf(plain);
  if (evidence.length === 0) return null;

  const { label, probability } = predict(classifier.reason, evidence);
  if (label === 'none' || probability < leastConfidence) return null;
  return probability >= leastConfidenceWithoutAComplaint || complains(plain) ? label : null;
}

/** The reason in any text, such as the answer "it's broken" to our question. */
export function findReason(
  text: string,
  classifier: Classifier = builtInClassifier(),
): Reason | null {
  return reasonIn(text, passagesOf(text), classifier);
}
