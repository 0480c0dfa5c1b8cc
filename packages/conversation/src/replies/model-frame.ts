// A model may add to a reply's tone, never to its content. No list of forbidden claims could be
// complete, so the check runs the other way: only phrases that can promise nothing are let through.
import type { Reason } from '@makegood/contracts';
import { allowedPhrases } from '@makegood/publication';
import { z } from 'zod';
import { promptOf, type Prompt } from '../reading/model.js';

const frameSchema = z.object({ opening: z.string(), closing: z.string() });
export type Frame = z.infer<typeof frameSchema>;

const maxLength = 200;

export function framePrompt(instructions: string): Prompt<Frame> {
  return promptOf('frame', { instructions, output: frameSchema, maxTokens: 500 });
}

function consistsOf(text: string, phrases: string[]): boolean {
  const words = text
    .toLowerCase()
    .replaceAll('’', "'")
    .split(/[ \n,.!]+/)
    .filter(Boolean);
  const phraseEnds = new Set([0]);
  // A set's loop also visits what is added on the way.
  for (const start of phraseEnds) {
    for (const phrase of phrases) {
      const end = start + phrase.split(' ').length;
      if (words.slice(start, end).join(' ') === phrase) phraseEnds.add(end);
    }
  }
  return phraseEnds.has(words.length);
}

/** Null when the frame says anything but courtesies. The template's text is always kept whole. */
export function frameReply(text: string, frame: Frame, reason: Reason | null): string | null {
  const phrases = allowedPhrases(reason);
  const [opening, closing] = [frame.opening.trim(), frame.closing.trim()];
  const isHarmless = [opening, closing].every(
    // A full stop between letters would make a web address of two harmless words.
    (part) => part.length <= maxLength && !/\.\w/.test(part) && consistsOf(part, phrases),
  );
  return isHarmless ? [opening, text, closing].filter(Boolean).join('\n\n') : null;
}
