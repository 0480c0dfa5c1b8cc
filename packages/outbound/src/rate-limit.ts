/** Spaces calls evenly, so that no second holds more than the rate allows. */
export class RateLimit {
  private nextFreeMs = 0;

  constructor(
    private readonly perSecond: number,
    private readonly now: () => number = Date.now,
  ) {}

  /** Books the next turn, and says how long to wait for it. */
  reserve(): number {
    const turnMs = Math.max(this.nextFreeMs, this.now());
    this.nextFreeMs = turnMs + 1000 / this.perSecond;
    return Math.max(0, Math.floor(turnMs - this.now()));
  }
}
