import { createReadStream } from 'node:fs';
import { ConfigError, decodeTextFile } from '@makegood/contracts';

/** `line` counts from 1 and includes blank lines, as an editor does. */
export type JsonLine = { line: number; value: unknown } | { line: number; error: string };

/** In bytes of UTF-8. A longer line is reported and skipped, and is never held in memory. */
export const maxLineBytes = 4 * 1024 * 1024;

const lineFeed = 0x0a;
const carriageReturn = 0x0d;

/**
 * Streams the JSON Lines of a file, or of standard input for `-`, with one result per line that is
 * not blank. Throws a ConfigError, written for the user, when the file itself cannot be read.
 */
export function readJsonLines(path: string): AsyncGenerator<JsonLine> {
  return parseJsonLines(chunksOf(path));
}

export async function* parseJsonLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<JsonLine> {
  let line = 0;
  for await (const bytes of splitLines(withoutUtf16(chunks))) {
    line += 1;
    if (bytes === 'too_long') {
      yield { line, error: `longer than the limit of ${maxLineBytes / 1024 / 1024} MiB` };
      continue;
    }
    // Each line is decoded alone, since a stream cannot be read twice to find its encoding.
    const text = decodeTextFile(bytes).trim();
    if (text !== '') yield parseLine(line, text);
  }
}

function parseLine(line: number, text: string): JsonLine {
  try {
    return { line, value: JSON.parse(text) };
  } catch (error) {
    return { line, error: `not valid JSON (${(error as Error).message})` };
  }
}

const readFailures: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

export async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new ConfigError(`Cannot read ${path}: ${readFailures[code] ?? message}.`);
  }
}

/** JSON and headers start in ASCII, so a zero byte gives UTF-16 away even without a BOM. */
export function utf16DecoderFor([first, second]: Buffer): InstanceType<typeof TextDecoder> | null {
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder('utf-16le');
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder('utf-16be');
  return null;
}

/** Turns UTF-16 into UTF-8, so that a line always ends at a single byte. */
async function* withoutUtf16(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: ReturnType<typeof utf16DecoderFor> | undefined;
  let unread = Buffer.alloc(0);
  for await (const chunk of chunks) {
    unread = Buffer.concat([unread, chunk]);
    if (decoder === undefined) {
      if (unread.length < 2) continue;
      decoder = utf16DecoderFor(unread);
    }
    yield decoder ? Buffer.from(decoder.decode(unread, { stream: true })) : unread;
    unread = Buffer.alloc(0);
  }
  yield decoder ? Buffer.from(decoder.decode()) : unread;
}

/** Several times faster than looking at each byte. */
function lineEndsIn(chunk: Buffer): number[] {
  const ends: number[] = [];
  for (const byte of [lineFeed, carriageReturn]) {
    for (let at = chunk.indexOf(byte); at >= 0; at = chunk.indexOf(byte, at + 1)) ends.push(at);
  }
  return ends.sort((one, other) => one - other);
}

async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer | 'too_long'> {
  let pieces: Buffer[] = [];
  let size = 0;
  let previousByte: number | undefined;

  function keep(piece: Buffer): void {
    size += piece.length;
    if (size <= maxLineBytes) pieces.push(piece);
  }

  function takeLine(): Buffer | 'too_long' {
    const line = size <= maxLineBytes ? Buffer.concat(pieces) : 'too_long';
    pieces = [];
    size = 0;
    return line;
  }

  for await (const chunk of chunks) {
    let start = 0;
    for (const index of lineEndsIn(chunk)) {
      keep(chunk.subarray(start, index));
      start = index + 1;
      const before = index > 0 ? chunk[index - 1] : previousByte;
      const endsCrlf = chunk[index] === lineFeed && before === carriageReturn;
      if (!endsCrlf) yield takeLine();
    }
    previousByte = chunk.at(-1) ?? previousByte;
    keep(chunk.subarray(start));
  }
  yield takeLine();
}
