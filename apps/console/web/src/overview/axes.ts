import { ticksUpTo } from '../ui/figures.js';

export interface Axis {
  ticks: number[];
  /** From 0 at the lowest tick to 1 at the highest. */
  heightOf: (value: number) => number;
}

/** Whole numbers only. They go below zero for a step with more reversed than refunded. */
export function evenAxis(values: number[]): Axis {
  const [least, most] = [Math.min(0, ...values), Math.max(1, ...values)];
  const [, gap = 1] = ticksUpTo(most - least).filter(Number.isInteger);
  const [first, last] = [Math.floor(least / gap), Math.ceil(most / gap)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * gap),
    heightOf: (value) => (value / gap - first) / (last - first),
  };
}

const [second, minute, hour, day] = [1000, 60_000, 3_600_000, 86_400_000];
const rungsMs = [
  10,
  100,
  second,
  10 * second,
  2 * minute,
  20 * minute,
  3 * hour,
  2 * day,
  30 * day,
  1000 * day,
];

/** Logarithmic, since an automatic refund takes seconds and a review takes hours. */
export function timeAxis(valuesMs: number[]): Axis {
  const [least, most] =
    valuesMs.length > 0 ? [Math.min(...valuesMs), Math.max(...valuesMs)] : [second, second];
  const ticks = rungsMs.filter(
    (_, index) =>
      (rungsMs[index + 1] ?? Infinity) > least &&
      (rungsMs[index - 1] ?? -Infinity) <= Math.max(most, 10),
  );
  const [lowest, highest] = [Math.min(...ticks), Math.max(...ticks)];
  return {
    ticks,
    heightOf: (ms) => Math.log(Math.max(ms, lowest) / lowest) / Math.log(highest / lowest),
  };
}
