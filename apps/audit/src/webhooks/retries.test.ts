import { expect, it } from '@jest/globals';
import { afterAttempt } from './retries.js';

const hourMs = 3_600_000;
const refused = { outcome: 'status', status: 503 } as const;

it('waits longer each time, and gives up after ten attempts in three days', () => {
  const steps = Array.from({ length: 10 }, (_, failures) => afterAttempt(refused, failures, 0));
  expect(steps.pop()).toEqual({ status: 'failed', waitMs: null });
  const waits = steps.map(({ waitMs }) => waitMs!);
  expect(waits).toEqual([...new Set(waits)].sort((a, b) => a - b));
  expect(Math.floor(waits.reduce((sum, wait) => sum + wait) / hourMs)).toBe(75);
});

it('adds up to a tenth at random', () => {
  expect(afterAttempt(refused, 0, 1).waitMs).toBeCloseTo(5500);
});

it.each([
  [0, 5000],
  [hourMs, hourMs],
  [1000 * hourMs, 24 * hourMs],
])('takes a Retry-After of %d ms as %d', (retryAfterMs, waitMs) => {
  expect(afterAttempt({ ...refused, retryAfterMs }, 0, 0)).toEqual({ status: 'pending', waitMs });
});
