import type { WebhookDelivery } from '@makegood/contracts';
import type { Result } from './post.js';

const minuteMs = 60_000;
const hourMs = 60 * minuteMs;
const longestWaitMs = 24 * hourMs;

/** The schedule that Standard Webhooks suggests: ten attempts in a little over three days. */
const waitsMs = [
  5000,
  5 * minuteMs,
  30 * minuteMs,
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * hourMs),
];

export interface Next {
  status: WebhookDelivery['status'];
  waitMs: number | null;
}

/** The receiver's way to say that it wants no more. */
export function isGone({ status }: Result): boolean {
  return status === 410;
}

/** `failures` are those before this attempt. `random`, from 0 to 1, spreads retries apart. */
export function afterAttempt(result: Result, failures: number, random: number): Next {
  if (result.outcome === 'delivered') return { status: 'delivered', waitMs: null };
  const scheduledMs = waitsMs[failures];
  if (scheduledMs === undefined || isGone(result)) return { status: 'failed', waitMs: null };
  const askedMs = Math.min(result.retryAfterMs ?? 0, longestWaitMs);
  return { status: 'pending', waitMs: Math.max(scheduledMs, askedMs) * (1 + random / 10) };
}
