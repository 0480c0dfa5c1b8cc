import { getDocumentProxy } from 'unpdf';
import { mayBeHeading, tidy, UnreadableError, unwrap, type Block } from './blocks.js';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Line {
  text: string;
  size: number;
  /** From the bottom of its page. */
  y: number;
}

const pageNumber = /^(?:page )?\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?$/i;

async function linesOn(pdf: Pdf, number: number): Promise<Line[]> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  page.cleanup();

  const lines: Line[] = [];
  for (const item of items) {
    if (!('str' in item)) continue;
    const y = Number(item.transform[5]);
    const last = lines.at(-1);
    if (last && (item.str.trim() === '' || Math.abs(last.y - y) < last.size / 2)) {
      last.text += item.hasEOL ? `${item.str} ` : item.str;
    } else if (item.str.trim() !== '') {
      lines.push({ text: item.str, size: Math.round(item.height * 2) / 2, y });
    }
  }
  const isAtAnEdge = (index: number): boolean => index === 0 || index === lines.length - 1;
  return lines
    .map((line) => ({ ...line, text: tidy(line.text) }))
    .filter(({ text }, index) => text !== '' && !(isAtAnEdge(index) && pageNumber.test(text)));
}

async function pagesOf(bytes: Uint8Array): Promise<Line[][]> {
  try {
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number += 1) {
      pages.push(await linesOn(pdf, number));
    }
    return pages;
  } catch (error) {
    throw new UnreadableError(
      (error as Error).name === 'PasswordException'
        ? 'The PDF is encrypted. Save a copy without a password, and upload that.'
        : 'The PDF is damaged or incomplete. Export it again, and upload that.',
    );
  }
}

/** The size in which most of the text is set. */
function bodySizeOf(lines: Line[]): number {
  const lengths = new Map<number, number>();
  for (const { size, text } of lines) lengths.set(size, (lengths.get(size) ?? 0) + text.length);
  return [...lengths].sort(([, one], [, other]) => other - one)[0]?.[0] ?? 0;
}

function continues(last: Line, next: Line): boolean {
  if (last.size !== next.size) return false;
  const isOnANewPage = next.y > last.y;
  return isOnANewPage ? !/[.!?]$/.test(last.text) : last.y - next.y < last.size * 1.7;
}

/** A PDF knows only where its letters are, so paragraphs and headings are told by gaps and sizes. */
function blocksOf(lines: Line[]): Block[] {
  const paragraphs: [Line, ...Line[]][] = [];
  for (const line of lines) {
    const open = paragraphs.at(-1);
    if (open && continues(open.at(-1) ?? open[0], line)) open.push(line);
    else paragraphs.push([line]);
  }

  const bodySize = bodySizeOf(lines);
  const largerSizes = [...new Set(lines.map(({ size }) => size))].filter(
    (size) => size > bodySize * 1.1,
  );
  return paragraphs.map((paragraph): Block => {
    const [{ size }] = paragraph;
    const text = unwrap(paragraph.map((line) => line.text));
    const standsAlone = size >= bodySize && paragraph.length === 1 && mayBeHeading(text);
    if (!standsAlone && !largerSizes.includes(size)) return { kind: 'paragraph', text };
    const level = 1 + largerSizes.filter((other) => other > size).length;
    return { kind: 'heading', level, text };
  });
}

export async function pdfBlocks(bytes: Uint8Array): Promise<Block[]> {
  const pages = await pagesOf(bytes);
  const blank = pages.filter((lines) => lines.length === 0).length;
  if (blank * 2 > pages.length) {
    const which = blank === pages.length ? '' : ` on ${blank} of its ${pages.length} pages`;
    throw new UnreadableError(
      `The PDF has no text${which}, so it is probably a scan. Run it through text recognition (OCR), or upload the original.`,
    );
  }
  return blocksOf(pages.flat());
}
