import type { Intent, Reason } from '@makegood/contracts';
import {
  classifyText,
  findReason,
  type Classification,
  type Classifier,
} from '@makegood/understanding';
import type { Case } from '../conversation/case.js';
import { classifyPrompt } from './classify-prompt.js';
import type { Completion, Model, ModelCall } from './model.js';
import type { PlainReading } from './read-turn.js';

interface Means {
  classifier: Classifier;
  model: Model | undefined;
  instructions: string;
  publication: number | null;
}

export interface Claimed {
  intent: Intent;
  reason: Reason | null;
  confidence: number;
  classifier: 'built_in' | 'model';
  modelCall: ModelCall | null;
  publication: number | null;
}

/** Under any sensible policy's floor, so that a reviewer sees the request. */
const confidenceWhenContradicted = 0.25;

/** The subject counts only when the body alone does not say what is wanted. */
function classifyBuiltIn({ body, text }: PlainReading, classifier: Classifier): Classification {
  const alone = classifyText(body, classifier);
  const found = alone.intent === 'other' && text !== body ? classifyText(text, classifier) : alone;
  return { ...found, reason: found.reason ?? findReason(text, classifier) };
}

/** Asks the shop's model if it has one, and the built-in classifier whenever that gives nothing. */
export async function classify(
  state: Case,
  reading: PlainReading,
  { classifier, model, instructions, publication }: Means,
): Promise<{ claimed: Claimed; completion?: Completion<unknown> }> {
  const own = classifyBuiltIn(reading, classifier);
  const { intent, reason, confidence } = own;
  const fallback: Claimed = {
    intent,
    reason,
    confidence,
    classifier: 'built_in',
    modelCall: null,
    publication,
  };

  // The answer to a challenge is a secret, and a bare yes or thanks needs no model.
  const needsNoModel =
    state.question === 'proof' || reading.isCourtesy || reading.answer === 'yes' || !reading.text;
  if (!model || needsNoModel) return { claimed: fallback };

  const completion = await model.complete(classifyPrompt(instructions), reading.text);
  const { output, call: modelCall } = completion;
  if (!output) return { claimed: { ...fallback, modelCall }, completion };

  const readsOtherwise = !own.abstained && intent !== output.intent;
  const givesOtherReason = reason === 'changed_mind' && output.reason !== reason;
  const isContradicted = readsOtherwise || givesOtherReason || reading.withdraws;
  const claimed: Claimed = {
    intent: output.intent,
    reason: output.reason,
    confidence: Math.min(output.confidence, isContradicted ? confidenceWhenContradicted : 1),
    classifier: 'model',
    modelCall,
    publication,
  };
  return { claimed, completion };
}
