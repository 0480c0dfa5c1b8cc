import type { Shop } from '@makegood/contracts';
import { Refusal } from './problem.js';

type Limit = Shop['rateLimit'];

interface Bucket {
  limit: Limit;
  /** The requests that could be made at `atMs`. */
  left: number;
  atMs: number;
}

const sweepEveryMs = 60_000;

function leftIn({ limit, left, atMs }: Bucket, nowMs: number): number {
  return Math.min(limit.burst, left + ((nowMs - atMs) / 1000) * limit.requestsPerSecond);
}

/** A token bucket for each key, in this process. Only keys that were admitted take up memory. */
export class RateLimits {
  private readonly buckets = new Map<string, Bucket>();
  private sweptAtMs = 0;

  constructor(private readonly now: () => number = () => performance.now()) {}

  get size(): number {
    return this.buckets.size;
  }

  /** Needs no look-up of the key's holder, so that a flood does not reach approval. */
  refuseIfSpent(key: string): void {
    const bucket = this.buckets.get(key);
    if (!bucket) return;
    const missing = 1 - leftIn(bucket, this.now());
    if (missing <= 0) return;
    const { requestsPerSecond, burst } = bucket.limit;
    throw new Refusal(
      429,
      `A key may make ${requestsPerSecond} requests a second, after a burst of ${burst}.`,
      Math.ceil(missing / requestsPerSecond),
    );
  }

  spend(key: string, limit: Limit): void {
    this.refuseIfSpent(key);
    const atMs = this.now();
    const bucket = this.buckets.get(key);
    this.buckets.set(key, { limit, left: (bucket ? leftIn(bucket, atMs) : limit.burst) - 1, atMs });
    if (atMs - this.sweptAtMs >= sweepEveryMs) this.forgetFullBuckets(atMs);
  }

  private forgetFullBuckets(nowMs: number): void {
    this.sweptAtMs = nowMs;
    for (const [key, bucket] of this.buckets) {
      if (leftIn(bucket, nowMs) >= bucket.limit.burst) this.buckets.delete(key);
    }
  }
}
