import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { CommandError } from '../../command-error.js';
import { chunksOf, utf16DecoderFor } from '../../json-lines.js';

export interface InspectedFile {
  path: string;
  sha256: string;
  format: 'delimited' | 'json-lines' | 'workbook';
  encoding: string;
  /** The text of its first chunk. */
  opening: string;
}

const zipSignature = '504b0304';

const refusedSignatures: [hex: string, advice: string][] = [
  ['d0cf11e0', 'is an .xls workbook or has a password; save it as .xlsx without one, or as CSV'],
  ['25504446', 'is a PDF; export the table as CSV or xlsx'],
  ['1f8b', 'is compressed; unpack it first'],
];

function formatOf(path: string, head: Buffer, opening: string): InspectedFile['format'] {
  const signature = head.toString('hex', 0, 4);
  if (signature === zipSignature) return 'workbook';
  const [, advice] = refusedSignatures.find(([hex]) => signature.startsWith(hex)) ?? [];
  if (advice) throw new CommandError(`${path} ${advice}.`);

  if (opening.trim() === '') throw new CommandError(`${path} is empty.`);
  // Further down, a NUL is what a fixed-width export pads a cell with.
  if (/^.*/.exec(opening)?.[0].includes('\0')) {
    throw new CommandError(`${path} is not CSV, xlsx or JSON Lines.`);
  }
  if (/^\s*\[\s*[{\]]/.test(opening)) {
    throw new CommandError(
      `${path} is one JSON array; put each record on a line of its own, as "jq -c '.[]'" does.`,
    );
  }
  const isJson = /^\s*\{/.test(opening) || /\.(jsonl|ndjson)$/i.test(path);
  return isJson ? 'json-lines' : 'delimited';
}

function continuesUtf8(decoder: InstanceType<typeof TextDecoder>, chunk?: Buffer): boolean {
  try {
    decoder.decode(chunk, { stream: chunk !== undefined });
    return true;
  } catch {
    return false;
  }
}

/** Reads all of it, since the one byte that is not UTF-8 may be the last. */
export async function inspectFile(path: string): Promise<InspectedFile> {
  const found = await stat(path).catch(() => undefined);
  if (path === '-' || (found && !found.isFile() && !found.isDirectory())) {
    throw new CommandError(`An import reads ${path} twice, so it must be a file and not a pipe.`);
  }

  const hash = createHash('sha256');
  const utf8 = new TextDecoder('utf-8', { fatal: true });
  let isUtf8 = true;
  let head: Buffer = Buffer.alloc(0);
  for await (const chunk of chunksOf(path)) {
    if (head.length === 0) head = chunk;
    hash.update(chunk);
    isUtf8 &&= continuesUtf8(utf8, chunk);
  }
  isUtf8 &&= continuesUtf8(utf8);

  const encoding = utf16DecoderFor(head)?.encoding ?? (isUtf8 ? 'utf-8' : 'windows-1252');
  const opening = new TextDecoder(encoding).decode(head, { stream: true });
  const format = formatOf(path, head, opening);
  return { path, sha256: hash.digest('hex'), format, encoding, opening };
}

export async function* textOf({ path, encoding }: InspectedFile): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of createReadStream(path)) {
    yield decoder.decode(chunk as Buffer, { stream: true });
  }
}
