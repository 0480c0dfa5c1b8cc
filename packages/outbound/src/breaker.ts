/**
 * Opens after a run of failures. When its time is up, calls pass again, and the first to fail
 * opens it anew.
 */
export class Breaker {
  private failuresInARow = 0;
  private openUntilMs = 0;

  constructor(
    private readonly failuresToOpen: number,
    private readonly openMs: number,
    private readonly now: () => number = Date.now,
  ) {}

  /** When calls may go out again, or undefined while they may. */
  get reopensAtMs(): number | undefined {
    return this.openUntilMs > this.now() ? this.openUntilMs : undefined;
  }

  recordSuccess(): void {
    this.failuresInARow = 0;
  }

  recordFailure(): void {
    this.failuresInARow += 1;
    if (this.failuresInARow >= this.failuresToOpen) this.openUntilMs = this.now() + this.openMs;
  }
}
