import type { Intent, Reason } from '@makegood/contracts';
import { builtInClassifier, type Classifier } from './classifier-file.js';
import { passagesOf } from './features.js';
import { predict } from './linear-model.js';
import { reasonIn } from './reason.js';

export interface Classification {
  intent: Intent;
  /** Null when the customer gave none. */
  reason: Reason | null;
  /** The probability of the likeliest intent, also when it was too low to act on. */
  confidence: number;
  abstained: boolean;
}

const leastConfidence = 0.5;
/** Higher, because taking something else for a refund request is the costly mistake. */
const leastRefundConfidence = 0.65;

/** Elsewhere "it has not arrived" is about a refund or an invoice, not about the goods. */
const intentsWithReasons = new Set<Intent>(['refund_request', 'replacement', 'refund_policy']);

/** Expects what `visibleText` returns. When unsure it abstains, with the intent `other`. */
export function classifyText(
  text: string,
  classifier: Classifier = builtInClassifier(),
): Classification {
  const passages = passagesOf(text);
  if (passages.length === 0)
    return { intent: 'other', reason: null, confidence: 0, abstained: true };

  const { label, probability } = predict(classifier.intent, passages);
  const abstained =
    probability < (label === 'refund_request' ? leastRefundConfidence : leastConfidence);
  const intent = abstained ? 'other' : label;
  return {
    intent,
    reason: intentsWithReasons.has(intent) ? reasonIn(text, passages, classifier) : null,
    confidence: Math.round(probability * 1000) / 1000,
    abstained,
  };
}
