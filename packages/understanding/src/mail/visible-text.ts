import { htmlText, looksLikeHtml } from './html-text.js';
import {
  isAttribution,
  isDeviceLine,
  isHistoryBanner,
  isQuoted,
  isRule,
  mayStartAttribution,
  startsHeaderBlock,
  startsSignature,
} from './mail-markers.js';

function quoteFollows(lines: string[], index: number): boolean {
  return isQuoted(lines.slice(index, index + 12).find(Boolean) ?? '');
}

/** How many lines the attribution at `index` takes, since clients wrap it; 0 if there is none. */
function attributionLength(lines: string[], index: number): number {
  let text = lines[index] ?? '';
  const longest = mayStartAttribution(text) ? 3 : 1;
  for (let length = 1; length <= longest; length += 1) {
    const next = lines[index + length] ?? '';
    // The wrap can fall just before the ">" that closes the address.
    const continues = next !== '' && (!isQuoted(next) || /<[^>]{1,100}$/.test(text.slice(-101)));
    if (isAttribution(text, !continues && quoteFollows(lines, index + length))) return length;
    if (!continues || mayStartAttribution(next)) return 0;
    text += ` ${next}`;
  }
  return 0;
}

function newLines(rawLines: string[]): string[] {
  const lines = rawLines.map((line) => line.trim());
  const kept: string[] = [];
  let inSignature = false;
  let afterQuote = false;

  for (let index = 0; index < lines.length; index += 1) {
    const line = lines[index] ?? '';
    if (line === '') {
      if (kept.length > 0 && !inSignature && !afterQuote) kept.push('');
      continue;
    }
    if (isQuoted(line)) {
      inSignature = false;
      afterQuote = true;
      continue;
    }

    const banner = isHistoryBanner(line);
    const markerLength = banner ? 1 : attributionLength(lines, index);
    if (markerLength > 0) {
      if (!quoteFollows(lines, index + markerLength)) break;
      index += markerLength - 1;
      continue;
    }
    if (startsHeaderBlock(lines, index, kept.length === 0)) break;

    const listFooter = isRule(line) && /mailing list$/i.test(lines[index + 1] ?? '');
    if (kept.length > 0 && (startsSignature(line) || listFooter)) inSignature = true;
    if (inSignature || isDeviceLine(line) || (kept.length === 0 && (line === '--' || isRule(line))))
      continue;
    kept.push((rawLines[index] ?? '').trimEnd());
    afterQuote = false;
  }
  return kept;
}

function dropTrailingRules(lines: string[]): void {
  while (lines.length > 0 && (lines.at(-1) === '' || isRule(lines.at(-1)?.trim() ?? '')))
    lines.pop();
}

/** "-Pat Doe" as a last paragraph, unless it may be a list of one item. */
function endsWithDashedName(lines: string[]): boolean {
  const [above = '', gap, last = ''] = lines.slice(-3);
  const isName = /^[-–—]\p{Lu}[\p{L}.]{0,20}(?: \p{Lu}[\p{L}.]{0,20}){0,2}$/u.test(last);
  return isName && gap === '' && !above.endsWith(':') && !/^[-–—]/.test(above);
}

/** What the customer newly wrote: no markup, hidden text, quoted history or signature. */
export function visibleText(text: string): string {
  const plain = looksLikeHtml(text) ? htmlText(text) : text;
  const lines = newLines(
    plain
      .replace(/[\0\u200b\u2060\ufeff\ufffc\u00ad\u202a-\u202e\u{e0000}-\u{e007f}]/gu, '')
      .split(/\r\n|[\r\n\u2028]/),
  );
  dropTrailingRules(lines);
  if (endsWithDashedName(lines)) lines.pop();
  return lines.join('\n').trim();
}
