const maxLinesShown = 5;

/** Counts each remark on a table, and keeps the first lines that it is about. */
export class Remarks {
  readonly #found = new Map<string, { count: number; lines: number[] }>();

  add(remark: string, line: number): void {
    const found = this.#found.get(remark) ?? { count: 0, lines: [] };
    found.count += 1;
    if (found.count <= maxLinesShown) found.lines.push(line);
    this.#found.set(remark, found);
  }

  describe(): string[] {
    return [...this.#found].map(([remark, { count, lines }]) => {
      const where = `${count === 1 ? 'line' : 'lines'} ${lines.join(', ')}`;
      const more = count - lines.length;
      return `  ${remark}: ${where}${more > 0 ? ` and ${more.toLocaleString('en')} more` : ''}`;
    });
  }
}
