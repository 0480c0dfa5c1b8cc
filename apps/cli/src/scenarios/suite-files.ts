import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import type { SuiteFile } from '@makegood/contracts';
import { CommandError } from '../command-error.js';
import { readOperatorText } from '../stack/operator-files.js';

const maxFileBytes = 4_000_000;

/** Hidden entries are an editor's or git's. Links to folders are not followed. */
function yamlFilesIn(folder: string): string[] {
  let entries;
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw new CommandError(`${folder} cannot be read: ${(error as Error).message}`);
  }
  return entries
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) => {
      const inside = path.join(folder, entry.name);
      if (entry.isDirectory()) return yamlFilesIn(inside);
      return /\.ya?ml$/i.test(entry.name) ? [inside] : [];
    });
}

/** Every YAML file under a folder, or one file. Each is named by its path, as it was given. */
export function readSuite(place: string): SuiteFile[] {
  const isFolder = statSync(place, { throwIfNoEntry: false })?.isDirectory();
  const files = isFolder ? yamlFilesIn(place).sort() : [place];
  if (files.length === 0) throw new CommandError(`${place} has no .yaml file.`);
  return files.map((name) => {
    if ((statSync(name, { throwIfNoEntry: false })?.size ?? 0) > maxFileBytes) {
      throw new CommandError(`${name} is larger than ${maxFileBytes / 1e6} MB; split it.`);
    }
    return { name, text: readOperatorText(name) };
  });
}
