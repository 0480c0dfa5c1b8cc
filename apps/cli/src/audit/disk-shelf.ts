import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Run, Shelf } from '@makegood/trail';
import { CommandError } from '../command-error.js';

/** A private temporary folder, which a short trail never needs. */
export class DiskShelf implements Shelf {
  #folder: string | undefined;

  put(drawer: string, runs: Run[]): void {
    try {
      this.#folder ??= mkdtempSync(path.join(tmpdir(), 'makegood-verify-'));
      appendFileSync(path.join(this.#folder, drawer), `${JSON.stringify(runs)}\n`);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new CommandError(`A long trail needs room in ${tmpdir()} (${code}); set TMPDIR.`);
    }
  }

  *drawers(): Generator<Run[]> {
    const folder = this.#folder;
    if (!folder) return;
    for (const drawer of readdirSync(folder)) {
      const lines = readFileSync(path.join(folder, drawer), 'utf8').trimEnd().split('\n');
      yield lines.flatMap((line) => JSON.parse(line) as Run[]);
    }
  }

  clear(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }
}
