import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export function makePrivateFolder(...parts: string[]): string {
  const folder = path.resolve(...parts);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** A reader, or a start after a crash, finds the old content or the new, never half. */
export function writePrivateFile(file: string, content: string): void {
  const draft = `${file}.${process.pid}.new`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  renameSync(draft, file);
}

export function readOrCreate(file: string, create: () => string): string {
  if (!existsSync(file)) writePrivateFile(file, create());
  return readFileSync(file, 'utf8');
}
