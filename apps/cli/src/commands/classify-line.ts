import { describeIssues, orderIdFormatSchema, type Intent, type Reason } from '@makegood/contracts';
import {
  builtInClassifier,
  classifyText,
  findOrderRefs,
  loadClassifier,
  visibleText,
} from '@makegood/understanding';
import { z } from 'zod';
import { CommandError } from '../command-error.js';
import type { JsonLine } from '../json-lines.js';

export interface ClassifyOptions {
  orderPrefix: string;
  orderPattern: string;
  classifier?: string;
}

type Answer =
  | {
      intent: Intent;
      orderRef: string | null;
      reason: Reason | null;
      confidence: number;
      visibleText: string;
    }
  | { error: string; line: number };

const messageSchema = z.object({ text: z.string(), subject: z.string().nullish() });

export function lineClassifier(options: ClassifyOptions): (input: JsonLine) => Answer {
  const format = orderIdFormatSchema.safeParse({
    prefix: options.orderPrefix,
    pattern: options.orderPattern,
  });
  if (!format.success) {
    throw new CommandError(
      describeIssues(format.error)
        .map((issue) => `--order-${issue}`)
        .join('\n'),
    );
  }
  const classifier =
    options.classifier === undefined ? builtInClassifier() : loadClassifier(options.classifier);

  return (input) => {
    if ('error' in input) return { error: input.error, line: input.line };
    const message = messageSchema.safeParse(input.value);
    if (!message.success)
      return { error: describeIssues(message.error).join('; '), line: input.line };

    const text = visibleText(message.data.text);
    const { intent, reason, confidence } = classifyText(text, classifier);
    const { refs, retracted } = findOrderRefs(text, format.data);
    // A subject outlives corrections, so it counts only when the text gives no number.
    const inSubject = findOrderRefs(message.data.subject ?? '', format.data).refs;
    const orderRef = refs[0] ?? inSubject.find((ref) => !retracted.includes(ref)) ?? null;
    return { intent, orderRef, reason, confidence, visibleText: text };
  };
}
