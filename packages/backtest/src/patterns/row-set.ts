function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Some rows of a table, a bit each, so that thousands of conditions can be tried on all of them. */
export class RowSet {
  private constructor(private readonly words: Int32Array) {}

  static where(rows: number, isIn: (row: number) => boolean): RowSet {
    const set = RowSet.of(rows, []);
    for (let row = 0; row < rows; row += 1) if (isIn(row)) set.add(row);
    return set;
  }

  static of(rows: number, members: number[]): RowSet {
    const set = new RowSet(new Int32Array(Math.ceil(rows / 32)));
    for (const row of members) set.add(row);
    return set;
  }

  /** NaN is in neither. Written out, since a callback for each row and threshold is slow. */
  static splitAt(threshold: number, values: number[]): { below: RowSet; reaching: RowSet } {
    const [below, reaching] = [RowSet.of(values.length, []), RowSet.of(values.length, [])];
    for (let row = 0; row < values.length; row += 1) {
      const value = values[row] ?? NaN;
      if (value < threshold) below.add(row);
      else if (value >= threshold) reaching.add(row);
    }
    return { below, reaching };
  }

  get size(): number {
    return this.sharedWith(this);
  }

  sharedWith({ words }: RowSet): number {
    let count = 0;
    for (let at = 0; at < words.length; at += 1) {
      count += bitsIn((this.words[at] ?? 0) & (words[at] ?? 0));
    }
    return count;
  }

  and({ words }: RowSet): RowSet {
    return new RowSet(this.words.map((word, at) => word & (words[at] ?? 0)));
  }

  without({ words }: RowSet): RowSet {
    return new RowSet(this.words.map((word, at) => word & ~(words[at] ?? 0)));
  }

  private add(row: number): void {
    this.words[row >>> 5] = (this.words[row >>> 5] ?? 0) | (1 << (row & 31));
  }
}
