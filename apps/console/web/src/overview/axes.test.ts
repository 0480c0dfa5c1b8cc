import { expect, it } from '@jest/globals';
import { evenAxis, timeAxis } from './axes.js';

it.each([
  [[], [0, 1]],
  [[2], [0, 1, 2]],
  [[64], [0, 20, 40, 60, 80]],
  [
    [-1200, 3000],
    [-2000, -1000, 0, 1000, 2000, 3000],
  ],
])('counts %j in whole, round steps', (values, ticks) => {
  expect(evenAxis(values).ticks).toEqual(ticks);
});

it.each([[[]], [[0]], [[-3, 5]], [[1000]], [[30_000, 7_200_000]], [[6e10]]])(
  'keeps the times %j on the chart',
  (valuesMs) => {
    const { ticks, heightOf } = timeAxis(valuesMs);
    expect([heightOf(ticks[0]), heightOf(ticks.at(-1))]).toEqual([0, 1]);
    expect(valuesMs.map(heightOf).filter((height) => !(height >= 0 && height <= 1))).toEqual([]);
  },
);
