// An xlsx file is a zip of XML parts. These are streamed, so a sheet is never held in memory.
import { Parser } from 'htmlparser2';
import { openPromise } from 'yauzl';
import { CommandError } from '../../command-error.js';

export type Attributes = Record<string, string | undefined>;

/** Takes a part's elements, by their names without a prefix, and emits what they amount to. */
export type PartReader<T> = (emit: (found: T) => void) => {
  open?: (name: string, attributes: Attributes) => void;
  text?: (text: string) => void;
  close?: (name: string) => void;
};

const mebibyte = 1024 * 1024;

async function* textOfPart(path: string, part: string, maxMiB: number): AsyncGenerator<string> {
  const zip = await openPromise(path);
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.toLowerCase() !== part.toLowerCase()) continue;
    if (entry.uncompressedSize > maxMiB * mebibyte) {
      throw new Error(`its ${part} is over the limit of ${maxMiB} MiB`);
    }
    const decoder = new TextDecoder();
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      yield decoder.decode(chunk as Buffer, { stream: true });
    }
    return;
  }
  throw new Error(`it has no ${part}`);
}

function unprefixed(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export async function* readPart<T>(
  path: string,
  part: string,
  maxMiB: number,
  reader: PartReader<T>,
): AsyncGenerator<T> {
  const found: T[] = [];
  const { open, text, close } = reader((item) => found.push(item));
  const parser = new Parser(
    {
      onopentag: (name, attributes) => open?.(unprefixed(name), attributes),
      ontext: text,
      onclosetag: (name) => close?.(unprefixed(name)),
    },
    { xmlMode: true },
  );
  try {
    for await (const chunk of textOfPart(path, part, maxMiB)) {
      parser.write(chunk);
      yield* found.splice(0);
    }
  } catch (error) {
    const { message } = error as Error;
    throw new CommandError(`${path} cannot be read as xlsx (${message}); save it as CSV.`);
  }
}
