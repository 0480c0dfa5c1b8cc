export interface Timing {
  timeoutMs: number;
  retryDelayMs: number;
  /** Null for a provider that ignores idempotency keys. */
  keyLifetimeMs: number | null;
  quietPeriodMs: number;
}

/** The time and the settings under which a decision is made. */
export interface Clock extends Timing {
  now: string;
}

export const hourMs = 3_600_000;
const longestWaitMs = 6 * hourMs;

export function later(time: string, durationMs: number): string {
  return new Date(Date.parse(time) + durationMs).toISOString();
}

export function isBefore(time: string, other: string): boolean {
  return Date.parse(time) < Date.parse(other);
}

/** Never sooner than the provider's `Retry-After` asks, within the longest wait. */
export function afterWideningWait(clock: Clock, timesAsked: number, retryAfterMs = 0): string {
  const waitMs = Math.max(clock.retryDelayMs * 2 ** timesAsked, retryAfterMs);
  return later(clock.now, Math.min(waitMs, longestWaitMs));
}
