import { decodeTextFile, type DocumentFormat } from '@makegood/contracts';
import { UnreadableError, type Block } from './blocks.js';
import { htmlBlocks } from './html.js';
import { markdownBlocks } from './markdown.js';
import { plainTextBlocks } from './plain-text.js';
import { splitPassages, type PassageText } from './split-passages.js';

export interface UploadedFile {
  bytes: Uint8Array;
  /** The upload's Content-Type. Tools often send a wrong one, so it only settles doubt. */
  mediaType: string;
}

export type Extraction = { format: DocumentFormat; passages: PassageText[] } | { reason: string };

const maxPassages = 100_000;

const textReaders = { html: htmlBlocks, markdown: markdownBlocks, text: plainTextBlocks };

function isPdf(bytes: Uint8Array): boolean {
  return /^%PDF-\d/m.test(Buffer.from(bytes.subarray(0, 1024)).toString('latin1'));
}

/** Images and office files are full of control characters, which no text is. */
function isOtherFormat(start: string): boolean {
  const controls = start.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls > start.length / 50 || start.startsWith('{\\rtf');
}

function textFormatOf(start: string, mediaType: string): keyof typeof textReaders {
  if (/html/i.test(mediaType) || /^\s*<(?:!doctype html|html|head|body|\?xml)/i.test(start)) {
    return 'html';
  }
  if (/markdown/i.test(mediaType) || /^#{1,6} \S|\*\*\S|\]\(/m.test(start)) return 'markdown';
  return /^\s*<[a-z!][^]*<\/[a-z]/i.test(start) ? 'html' : 'text';
}

async function read({ bytes, mediaType }: UploadedFile): Promise<[DocumentFormat, Block[]]> {
  if (isPdf(bytes)) {
    const { pdfBlocks } = await import('./pdf.js');
    return ['pdf', await pdfBlocks(bytes)];
  }
  // Pasted text has no-break spaces, and after one a "#" makes no heading.
  const text = decodeTextFile(bytes).replaceAll('\u00a0', ' ');
  const start = text.slice(0, 10_000);
  if (isOtherFormat(start)) {
    throw new UnreadableError(
      'The file is not Markdown, text, HTML or PDF. Export it as one of those, and upload that.',
    );
  }
  const format = textFormatOf(start, mediaType);
  return [format, textReaders[format](text.replaceAll('\0', ''))];
}

export async function extract(file: UploadedFile): Promise<Extraction> {
  try {
    const [format, blocks] = await read(file);
    const passages = splitPassages(blocks);
    if (passages.length === 0) return { reason: 'The file has no text.' };
    if (passages.length <= maxPassages) return { format, passages };
    return { reason: `The file has more than ${maxPassages} passages. Split it into several.` };
  } catch (error) {
    if (error instanceof UnreadableError) return { reason: error.message };
    throw error;
  }
}
