import { createHash } from 'node:crypto';

/** Choices that depend on the seed alone. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to, and without, 1. */
  fraction(): number {
    this.draws += 1;
    const digest = createHash('sha256').update(`${this.seed}/${this.draws}`).digest();
    return digest.readUInt32BE() / 2 ** 32;
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(choices: readonly T[]): T {
    const choice = choices[this.between(0, choices.length - 1)];
    if (choice === undefined) throw new Error('There is nothing to pick from');
    return choice;
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, rank: this.fraction() }))
      .sort((one, other) => one.rank - other.rank)
      .map(({ item }) => item);
  }

  /** Deals every choice once before it deals any again, so a short run meets them all. */
  deck<T>(choices: readonly T[]): () => T {
    let left: T[] = [];
    return () => {
      if (left.length === 0) left = this.shuffled(choices);
      return this.pick(left.splice(0, 1));
    };
  }
}
