import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CommandError } from '../command-error.js';

export function writeOutput(
  file: string,
  text: string,
  { mayReplace }: { mayReplace: boolean },
): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: mayReplace ? 'w' : 'wx' });
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    const exists = code === 'EEXIST' && syscall === 'open';
    throw new CommandError(
      `${file} ${exists ? 'exists already.' : `cannot be written: ${message}`}`,
    );
  }
}
