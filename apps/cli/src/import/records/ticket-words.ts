// The built-in classifier runs here, so that what customers wrote never leaves the machine.
import type { Intent, Reason } from '@makegood/contracts';
import { builtInClassifier, findReason, loadClassifier } from '@makegood/understanding';
import { lineClassifier, type ClassifyOptions } from '../../commands/classify-line.js';
import { BadRow, type Row } from '../cells/row.js';
import { keyOf, reasons } from '../cells/words.js';

export interface Understood {
  intent: Intent;
  orderRef: string | null;
  reason: Reason | null;
  confidence: number;
}

export interface TicketWords {
  /** Undefined when the row has neither text nor a subject. */
  understand(row: Row): Understood | undefined;
  /** Undefined for a blank cell, and null for words that give no known reason. */
  reasonOf(row: Row): Reason | null | undefined;
}

const maxRememberedReasons = 10_000;

export function ticketWords(options: ClassifyOptions): TicketWords {
  const classify = lineClassifier(options);
  const classifier = options.classifier ? loadClassifier(options.classifier) : builtInClassifier();
  const remembered = new Map<string, Reason | null>();

  return {
    understand(row) {
      const subject = row.text('subject');
      const text = row.text('text') ?? subject;
      if (text === undefined) return undefined;
      const answer = classify({ line: row.line, value: { text, subject } });
      if ('error' in answer) throw new BadRow(row.line, answer.error);
      // The classifier gives no reason for an intent that has none, which an intent cell may overrule.
      const isOverruled = answer.intent !== 'refund_request' && row.value('intent') !== undefined;
      return isOverruled
        ? { ...answer, reason: findReason(answer.visibleText, classifier) }
        : answer;
    },

    reasonOf(row) {
      const words = row.text('reason');
      if (words === undefined) return undefined;
      const known = reasons.get(keyOf(words)) ?? remembered.get(words);
      if (known !== undefined) return known;
      const reason = findReason(words.replaceAll('_', ' '), classifier);
      if (remembered.size < maxRememberedReasons) remembered.set(words, reason);
      return reason;
    },
  };
}
