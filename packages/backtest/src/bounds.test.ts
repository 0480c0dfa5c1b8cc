import { expect, it } from '@jest/globals';
import { lowerBound, measureAgainstBar, upperBound } from './bounds.js';

// From SciPy's beta.ppf.
it.each([
  [0, 598, 0, 0.004997058694246506],
  [1, 10, 0.005116196891823701, 0.39416330243650466],
  [3, 1000, 0.0008181753982218001, 0.007735244718479458],
  [29, 27_212, 0.0007624850593148473, 0.001452789685780004],
  [1714, 29_193, 0.05646496054308928, 0.061025672468123474],
  [9, 10, 0.6058366975634952, 0.9948838031081763],
])('bounds %i of %i exactly', (count, of, lower, upper) => {
  expect(lowerBound({ count, of })).toBeCloseTo(lower, 10);
  expect(upperBound({ count, of })).toBeCloseTo(upper, 10);
});

it.each([
  [0, 0, 'not_enough_cases', 598],
  [0, 597, 'not_enough_cases', 1],
  [0, 598, 'under_bar', null],
  [1, 10, 'over_bar', null],
  [1, 11, 'not_enough_cases', 936],
])('finds %i of %i to be %s at 0.5%%', (count, of, standing, casesNeeded) => {
  expect(measureAgainstBar({ count, of }, 0.5)).toMatchObject({ standing, casesNeeded });
});
