import { expect, it } from '@jest/globals';
import { Breaker, parseRetryAfter, RateLimit } from './index.js';

it('a breaker opens on failures in a row, and again on the first failure afterwards', () => {
  let now = 0;
  const breaker = new Breaker(2, 1000, () => now);
  breaker.recordFailure();
  breaker.recordSuccess();
  breaker.recordFailure();
  expect(breaker.reopensAtMs).toBeUndefined();

  breaker.recordFailure();
  expect(breaker.reopensAtMs).toBe(1000);
  now = 1000;
  expect(breaker.reopensAtMs).toBeUndefined();
  breaker.recordFailure();
  expect(breaker.reopensAtMs).toBe(2000);
});

it('a rate limit spaces calls evenly, and saves up no turns', () => {
  let now = 0;
  const limit = new RateLimit(4, () => now);
  expect([limit.reserve(), limit.reserve(), limit.reserve()]).toEqual([0, 250, 500]);
  now = 60_000;
  expect([limit.reserve(), limit.reserve()]).toEqual([0, 250]);
});

it.each([
  ['2', 2000],
  ['0.5', 500],
  ['Wed, 21 Oct 2015 07:28:00 GMT', 0],
  ['soon', undefined],
  ['1.2.3', undefined],
  [null, undefined],
])('Retry-After %j means a wait of %j ms', (header, waitMs) => {
  expect(parseRetryAfter(header)).toBe(waitMs);
});

it('Retry-After may be a date', () => {
  const inAnHour = new Date(Date.now() + 3_600_000).toUTCString();
  expect(parseRetryAfter(inAnHour)! / 3_600_000).toBeCloseTo(1, 1);
});
