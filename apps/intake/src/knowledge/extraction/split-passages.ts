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

function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const [index, block] of blocks.entries()) {
    const next = blocks[index + 1];
    // A heading with nothing under it may be a statement in large letters, and must not be lost.
    const hasContent =
      block.kind === 'heading' && next && (next.kind === 'paragraph' || next.level > block.level);
    if (hasContent && block.text.length <= maxHeadingLength) {
      open = { heading: block.text, paragraphs: [] };
      sections.push(open);
    } else if (open) open.paragraphs.push(block.text);
    else {
      open = { heading: null, paragraphs: [block.text] };
      sections.push(open);
    }
  }
  return sections;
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
