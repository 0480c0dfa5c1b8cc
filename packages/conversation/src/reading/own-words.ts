import { maskCardNumbers, visibleText } from '@makegood/understanding';

const maxLength = 8000;

/** A long text keeps its start and its end, where people say what they want. */
export function shortened(text: string): string {
  const half = maxLength / 2;
  const kept = text.length > maxLength ? `${text.slice(0, half)}\n…\n${text.slice(-half)}` : text;
  // A cut may split a surrogate pair, and an HTML entity may stand for NUL. Postgres takes neither.
  return kept.replace(/[\p{Cs}\0]/gu, '');
}

/** What the customer newly wrote, without card numbers, at a length that is safe to pass on. */
export function ownWords(text: string): string {
  return shortened(maskCardNumbers(visibleText(text)));
}
