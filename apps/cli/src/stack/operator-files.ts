import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { decodeTextFile } from '@makegood/contracts';
import { CommandError } from '../command-error.js';

export type Variables = Record<string, string | undefined>;

const causes: Variables = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder',
  EACCES: 'may not be read by this user',
};

export function readOperatorFile(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new CommandError(`${file} ${causes[code] ?? `cannot be read: ${message}`}.`);
  }
}

export function readOperatorText(file: string): string {
  return decodeTextFile(readOperatorFile(file));
}

/** The environment, with the lines of a `NAME=value` file over it. */
export function readVariables(secretsFile?: string): Variables {
  if (!secretsFile) return { ...process.env };
  // Node 20's parser loses the setting that follows a line of blanks.
  const text = readOperatorText(secretsFile).replace(/^[ \t]+/gm, '');
  return { ...process.env, ...parseEnv(text) };
}
