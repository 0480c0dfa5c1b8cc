// The phrases from which a model may build a reply's opening and closing. None can promise anything.
import type { Reason } from '@makegood/contracts';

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
export const sympathies: Partial<Record<Reason, string>> = {
  damaged: 'your order arrived damaged, your item arrived damaged, your item arrived broken',
  defective: 'your item is faulty, your item is not working',
  wrong_item: 'you received the wrong item',
  not_as_described: 'your item was not what you expected',
  not_received: 'your order has not arrived',
};

function phrasesIn(list: string): string[] {
  return list.split(',').flatMap((phrase) => phrase.trim() || []);
}

export function allowedPhrases(reason: Reason | null): string[] {
  return phrasesIn(`${courtesies}, ${(reason && sympathies[reason]) ?? ''}`);
}
