import type { Passage } from '@makegood/contracts';
import type { Block } from './blocks.js';

export type PassageText = Pick<Passage, 'heading' | 'text'>;

/** Short enough to be quoted whole in a reply. */
export const maxPassageLength = 1000;
const maxHeadingLength = 200;

/** From the best place to cut to the worst: a line's end, a sentence's, a word's. */
const cuts = [/^[^]{300,}\n/, /^[^]{300,}(?:[.!?]["”’)]? |[。！？])/, /^[^]+ /];

function* piecesOf(text: string): Generator<string> {
  let rest = text;
  while (rest.length > maxPassageLength) {
    // Half of a surrogate pair could not be stored.
    const most = rest.slice(0, maxPassageLength).replace(/[\ud800-\udbff]$/, '');
    const piece = cuts.map((cut) => cut.exec(most)?.[0]).find(Boolean) ?? most;
    yield piece.trim();
    rest = rest.slice(piece.length).trimStart();
  }
  if (rest !== '') yield rest;
}

interface Section {
  heading: string | null;
  paragraphs: string[];
}

type Heading = Extract<Block, { kind: 'heading' }>;

/** The first heading, if all others are under it. It tells no passage from another. */
function titleOf(blocks: Block[]): Heading | undefined {
  const [first, ...others] = blocks.filter((block) => block.kind === 'heading');
  return first && others.every(({ level }) => level > first.level) ? first : undefined;
}

function sectionsOf(blocks: Block[]): Section[] {
  const title = titleOf(blocks);
  const sections: Section[] = [];
  let path: Heading[] = [];
  let open: Section = { heading: null, paragraphs: [] };
  for (const [index, block] of blocks.entries()) {
    const next = blocks[index + 1];
    // A heading with nothing under it may be a statement in large letters, and must not be lost.
    const hasContent =
      block.kind === 'heading' && next && (next.kind === 'paragraph' || next.level > block.level);
    if (!hasContent || block.text.length > maxHeadingLength) {
      open.paragraphs.push(block.text);
      continue;
    }
    // "Returns" under "Electronics" is not about everything, so the headings above come along.
    path = [...path.filter((above) => above.level < block.level && above !== title), block];
    sections.push(open);
    open = { heading: path.map(({ text }) => text).join(' › '), paragraphs: [] };
  }
  return [...sections, open];
}

/** A passage never spans two headings, and holds as many whole paragraphs as fit. */
export function splitPassages(blocks: Block[]): PassageText[] {
  return sectionsOf(blocks).flatMap(({ heading, paragraphs }) => {
    const passages: PassageText[] = [];
    for (const piece of paragraphs.flatMap((paragraph) => [...piecesOf(paragraph)])) {
      const last = passages.at(-1);
      if (last && last.text.length + 2 + piece.length <= maxPassageLength) {
        last.text += `\n\n${piece}`;
      } else passages.push({ heading, text: piece });
    }
    return passages;
  });
}
