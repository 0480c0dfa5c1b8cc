/**
 * Full-width and styled characters become plain ones, and accents and invisible characters go.
 * Marks are removed first too, because Unicode normalisation is quadratic in a long run of them.
 */
export function plainCharacters(text: string): string {
  return text
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/[‘’`´ʼ]/g, "'")
    .normalize('NFKD')
    .replace(/\p{M}/gu, '');
}

/** Lower case without apostrophes, so that "Don’t", "don't" and "dont" are one word. */
export function fold(text: string): string {
  return plainCharacters(text)
    .toLowerCase()
    .replace(/\b(l|d|j|qu|n|c|m|dell|all|un)'(?=[aeiouhy])/g, '$1 ')
    .replaceAll("'", '')
    .replaceAll('ß', 'ss')
    .replaceAll('ł', 'l')
    .replaceAll('ø', 'o');
}

export function wordsOf(folded: string): string[] {
  return folded.match(/[\p{L}\p{N}]{1,40}/gu) ?? [];
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Joins lists of alternatives, given as regular expressions and split at commas or line ends. */
export function anyOf(alternatives: string): string {
  const parts = alternatives.split(/,\s|\n/).map((part) => part.trim().replace(/,$/, ''));
  return `(?:${parts.filter(Boolean).join('|')})`;
}

/** Finds any of the phrases, as whole words, in folded text. */
export function phrases(alternatives: string, flags = ''): RegExp {
  return new RegExp(`\\b${anyOf(alternatives)}\\b`, flags);
}

/** True when one letter added, dropped, changed or swapped with its neighbour joins the two. */
export function isOneTypoApart(first: string, second: string): boolean {
  if (first === second || Math.abs(first.length - second.length) > 1) return false;
  let shared = 0;
  while (first[shared] === second[shared]) shared += 1;
  const [a, b] = [first.slice(shared), second.slice(shared)];
  const swapped = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return swapped || a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1);
}
