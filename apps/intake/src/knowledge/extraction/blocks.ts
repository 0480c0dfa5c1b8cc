/** What every format is read into. `level` is 1 for the highest heading. */
export type Block =
  { kind: 'heading'; level: number; text: string } | { kind: 'paragraph'; text: string };

/** Its message tells the uploader why a file cannot be used. */
export class UnreadableError extends Error {}

/** One line, without what Postgres cannot store or a reader cannot see. */
export function tidy(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\u00ad\u200b]/gu, '')
    .normalize('NFC')
    .trim();
}

const listMarker = /^(?:[-*•◦▪–]|\d{1,3}[.)])\s/;

/** Joins lines that were only wrapped. The items of a list keep a line each. */
export function unwrap(lines: string[]): string {
  return lines
    .map((line, index) => (index === 0 ? line : `${listMarker.test(line) ? '\n' : ' '}${line}`))
    .join('');
}

/** Short, and not the end of a sentence, an item of a list or a lone figure. */
export function mayBeHeading(line: string): boolean {
  return line.length <= 80 && /^[\p{L}\d§¿]/u.test(line) && /(?:[\p{L})?])$/u.test(line);
}
