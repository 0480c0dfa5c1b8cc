import { expect, it } from '@jest/globals';
import { duration, noFigure, percent, shareInPercent, ticksUpTo } from './figures.js';

it.each([
  [0, '0%'],
  [0.003, '<0.01%'],
  [0.456, '0.46%'],
  [62.44, '62.4%'],
  [99.97, '>99.9%'],
  [100, '100%'],
])('writes %d per cent as %s', (value, written) => {
  expect(percent(value, 'en-US')).toBe(written);
});

it('gives no figure for a share of nothing', () => {
  expect(shareInPercent({ count: 0, of: 0 })).toBe(noFigure);
});

it.each([
  [412.4, '412 ms'],
  [1250, '1.3 s'],
  [89_000, '89 s'],
  [600_000, '10 min'],
  [129_600_000, '36 h'],
  [302_400_000, '3.5 days'],
])('writes %d ms as %s', (ms, written) => {
  expect(duration(ms, 'en-US')).toBe(written);
});

it.each([
  [0, [0, 1]],
  [0.7, [0, 0.2, 0.4, 0.6, 0.8]],
  [4.2, [0, 1, 2, 3, 4, 5]],
  [100, [0, 20, 40, 60, 80, 100]],
])('marks an axis that has to reach %d', (most, ticks) => {
  expect(ticksUpTo(most)).toEqual(ticks);
});
