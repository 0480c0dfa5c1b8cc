import { printable } from '../table.js';

const clearLine = '\r\x1b[K';

/** Writes to standard error: in place on a terminal, and as a line now and then into a log. */
export class Progress {
  readonly #inPlace = process.stderr.isTTY;
  readonly #everyMs = this.#inPlace ? 200 : 5000;
  #shownAt = Date.now();

  update(text: () => string): void {
    if (Date.now() - this.#shownAt < this.#everyMs) return;
    this.#shownAt = Date.now();
    const line = printable(text());
    // A line that wraps could not be cleared.
    process.stderr.write(
      this.#inPlace ? clearLine + line.slice(1 - process.stderr.columns) : `${line}\n`,
    );
  }

  /** Lines that stay. */
  say(...lines: string[]): void {
    const text = lines.map((line) => `${printable(line)}\n`).join('');
    process.stderr.write(this.#inPlace ? clearLine + text : text);
  }
}
