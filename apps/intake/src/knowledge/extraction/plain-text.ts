import { mayBeHeading, tidy, unwrap, type Block } from './blocks.js';

const underline = /^(?:={3,}|-{3,})$/;

function isInCapitals(line: string): boolean {
  return /\p{Lu}{3}/u.test(line) && !/\p{Ll}/u.test(line);
}

function blocksIn(lines: string[]): Block[] {
  const [first, second = ''] = lines;
  if (first === undefined) return [];
  const isUnderlined = underline.test(second);
  const standsOut = mayBeHeading(first) && (lines.length === 1 || isInCapitals(first));
  const isHeading = isUnderlined || standsOut;

  const body = lines.slice(isHeading ? 1 : 0).filter((line) => !underline.test(line));
  const blocks: Block[] = isHeading ? [{ kind: 'heading', level: 1, text: first }] : [];
  return body.length > 0 ? [...blocks, { kind: 'paragraph', text: unwrap(body) }] : blocks;
}

/** A heading is a line that is underlined, in capitals, or short and on its own. */
export function plainTextBlocks(text: string): Block[] {
  return text
    .split(/\n[^\S\n]*\n/)
    .flatMap((paragraph) => blocksIn(paragraph.split('\n').map(tidy).filter(Boolean)));
}
