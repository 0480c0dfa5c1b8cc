import { closeSync, openSync, statSync, writeFileSync } from 'node:fs';
import { asCsv, byteOrderMark } from '@makegood/csv';
import { CommandError } from '../command-error.js';
import { printable } from '../table.js';
import type { BadRow } from './cells/row.js';
import { counted } from './summary.js';
import { placeOf, type Table } from './tables.js';

const maxShown = 50;

function openList(path: string, inputs: string[]): number {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    const isInput = inputs
      .map((input) => statSync(input))
      .some(({ dev, ino }) => dev === existing?.dev && ino === existing.ino);
    if (isInput) throw new Error('it is being imported');
    return openSync(path, 'w');
  } catch (error) {
    throw new CommandError(`--bad-rows cannot write ${path}: ${(error as Error).message}.`);
  }
}

/** Keeps the first few for the terminal, and writes all to a CSV file when one is named. */
export class BadRows {
  count = 0;
  readonly #shown: string[] = [];
  readonly #list?: number;

  constructor(
    private readonly path: string | undefined,
    inputs: string[],
  ) {
    if (path === undefined) return;
    this.#list = openList(path, inputs);
    writeFileSync(this.#list, byteOrderMark + asCsv([['file', 'sheet', 'line', 'cause']]));
  }

  add(table: Table, { line, message }: BadRow): void {
    this.count += 1;
    if (this.count <= maxShown) this.#shown.push(`  ${placeOf(table, line)}: ${message}`);
    if (this.#list === undefined) return;
    const cells = [table.file, table.sheet ?? '', String(line), message];
    writeFileSync(this.#list, asCsv([cells.map(printable)]));
  }

  /** Closes the file, and returns the lines for the terminal. */
  finish(): string[] {
    if (this.#list !== undefined) closeSync(this.#list);
    if (this.count === 0) return [];
    const more = this.count - this.#shown.length;
    const rest = this.path ? `${this.path} lists them all` : '--bad-rows FILE lists them all';
    return [
      `Left out ${counted(this.count, 'bad rows')}:`,
      ...this.#shown,
      ...(more > 0 ? [`  and ${more.toLocaleString('en')} more; ${rest}.`] : []),
    ];
  }
}
