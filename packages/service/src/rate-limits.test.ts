import { expect, it } from '@jest/globals';
import type { Refusal } from './problem.js';
import { RateLimits } from './rate-limits.js';

const limit = { requestsPerSecond: 0.5, burst: 2 };

function limited() {
  const clock = { ms: 0 };
  const limits = new RateLimits(() => clock.ms);
  /** The seconds that it is told to wait, or 0 when it is let through. */
  const ask = (key = 'one'): number | undefined => {
    try {
      limits.spend(key, limit);
      return 0;
    } catch (error) {
      return (error as Refusal).retryAfterSeconds;
    }
  };
  return { clock, limits, ask };
}

it('lets a burst through, and then one request for each wait that it names', () => {
  const { clock, ask } = limited();
  expect([ask(), ask(), ask(), ask('another')]).toEqual([0, 0, 2, 0]);
  clock.ms = 1500;
  expect(ask()).toBe(1);
  clock.ms = 2000;
  expect([ask(), ask()]).toEqual([0, 2]);
});

it('saves up no more than a burst', () => {
  const { clock, ask } = limited();
  ask();
  clock.ms = 50_000;
  expect([ask(), ask(), ask()]).toEqual([0, 0, 2]);
});

it('keeps nothing of unknown or idle keys, and does not forgive a busy one', () => {
  const { clock, limits, ask } = limited();
  limits.refuseIfSpent('unknown');
  ask('idle');
  clock.ms = 59_900;
  expect([ask(), ask()]).toEqual([0, 0]);
  clock.ms = 60_000;
  ask('new');
  expect(limits.size).toBe(2);
  expect(ask()).toBe(2);
});
