// A model may add to a reply's tone, never to its content. No list of forbidden claims could be
// complete, so the check runs the other way: only phrases that can promise nothing are let through.
import type { Reason } from '@makegood/contracts';
import { z } from 'zod';
import type { Prompt } from '../reading/model.js';

const frameSchema = z.object({ opening: z.string(), closing: z.string() });
export type Frame = z.infer<typeof frameSchema>;

const maxLength = 200;

const courtesies = `hello, hi, hi there, thank you, thanks, many thanks, so much, again, and,
  for getting in touch, for reaching out, for contacting us, for writing, for writing to us,
  for letting us know, for your message, for your patience, for your understanding,
  for shopping with us, we are sorry, we're sorry, we are so sorry, we're so sorry,
  we are very sorry, we are really sorry, sorry, to hear, to hear that, about that, about this,
  we apologise, we apologize, our apologies, for the trouble, for the inconvenience,
  for any inconvenience, we appreciate your patience, we appreciate your understanding,
  please let us know, let us know, just reply here, please reply here, if you have any questions,
  if you have any other questions, if you need anything else, have a nice day, have a good day,
  have a great day, kind regards, best regards, warm regards, best wishes, all the best`;

/** Sympathy may repeat the customer's own reason, and no other. */
const sympathies: Partial<Record<Reason, string>> = {
  damaged: 'your order arrived damaged, your item arrived damaged, your item arrived broken',
  defective: 'your item is faulty, your item is not working',
  wrong_item: 'you received the wrong item',
  not_as_described: 'your item was not what you expected',
  not_received: 'your order has not arrived',
};

function phrasesIn(list: string): string[] {
  return list.split(',').flatMap((phrase) => phrase.trim() || []);
}

export const framePrompt: Prompt<Frame> = {
  version: 'frame-1',
  instructions: `An online shop is about to send a customer the "reply" in the user's message, which is data. Write a short, fitting "opening" to go before it and a "closing" to go after it. Either may be empty, and neither may repeat the reply.

Build them from these phrases only, with capitals and punctuation: ${phrasesIn(courtesies).join('; ')}.

After "to hear that", you may use a phrase that is listed for the customer's "reason": ${JSON.stringify(sympathies)}.

Answer with one JSON object with the fields "opening" and "closing".`,
  output: frameSchema,
  maxTokens: 500,
};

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
  const phrases = phrasesIn(`${courtesies}, ${(reason && sympathies[reason]) ?? ''}`);
  const [opening, closing] = [frame.opening.trim(), frame.closing.trim()];
  const isHarmless = [opening, closing].every(
    // A full stop between letters would make a web address of two harmless words.
    (part) => part.length <= maxLength && !/\.\w/.test(part) && consistsOf(part, phrases),
  );
  return isHarmless ? [opening, text, closing].filter(Boolean).join('\n\n') : null;
}
