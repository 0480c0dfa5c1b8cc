import { Refusal } from '@makegood/service';

/** Runs one piece of work at a time, and refuses at once when too many wait. */
export class WaitingLine {
  private waiting = 0;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly maxLength: number,
    private readonly work = 'reports and backtests',
  ) {}

  async run<T>(work: () => Promise<T>): Promise<T> {
    if (this.waiting >= this.maxLength) {
      throw new Refusal(429, `${this.maxLength} ${this.work} are waiting. Try again shortly.`, 10);
    }
    this.waiting += 1;
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    try {
      return await result;
    } finally {
      this.waiting -= 1;
    }
  }
}
