import { isNode, LineCounter, parseDocument, type Document } from 'yaml';
import { z } from 'zod';

/** A mistake in a setting or a config file. Its message is written for the operator. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, Node 20 decodes this as Latin-1 and loses € and curly quotes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

/** A text file as editors save it: UTF-8 or UTF-16, else Windows-1252, with any line ends. */
export function decodeTextFile(bytes: Uint8Array): string {
  return decode(bytes).replace(/\r\n?/g, '\n');
}

/** A missing setting has no place in the file, so the nearest parent that has one stands in. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  for (let length = path.length; length > 0; length -= 1) {
    const node = document.getIn(path.slice(0, length), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}

/** Throws a ConfigError that gives the line, the setting and the cause of every mistake. */
export function parseYamlFile<T>(fileName: string, bytes: Uint8Array, schema: z.ZodType<T>): T {
  const lineCounter = new LineCounter();
  const text = decodeTextFile(bytes);
  const document = parseDocument(text, {
    lineCounter,
    merge: true,
    prettyErrors: false,
  });
  const place = (offset: number): string => `${fileName}:${lineCounter.linePos(offset).line}`;

  const [syntaxError] = document.errors;
  if (syntaxError) {
    // Text that was pasted from a web page has them, and they look like spaces.
    const noBreakSpace = /^ *\u00a0|:\u00a0/m.exec(text);
    throw new ConfigError(
      noBreakSpace
        ? `${place(noBreakSpace.index)}: has a no-break space; replace it with a plain one`
        : `${place(syntaxError.pos[0])}: ${syntaxError.message}`,
    );
  }

  let content: unknown;
  try {
    content = document.toJS();
  } catch (error) {
    throw new ConfigError(`${fileName}: ${(error as Error).message}`);
  }

  const result = schema.safeParse(content);
  if (result.success) return result.data;
  if (document.contents === null) throw new ConfigError(`${place(0)}: the file has no settings`);

  const mistakes = result.error.issues.map((issue) => {
    const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    const path = [...issue.path, ...unknownKey];
    const setting = path.length > 0 ? `${z.core.toDotPath(path)}: ` : '';
    return `${place(offsetOf(document, path))}: ${setting}${issue.message}`;
  });
  throw new ConfigError(mistakes.join('\n'));
}
