// Clopper and Pearson's exact bounds for a rate. An approximation would flatter a rate near zero.
import type { FalseApprovals, Share } from '@makegood/contracts';

/** Each bound is one-sided, at 95%. */
const tail = 0.05;
const halvings = 50;

function logChoose(n: number, k: number): number {
  let sum = 0;
  for (let i = 1; i <= Math.min(k, n - k); i += 1) sum += Math.log((n - i + 1) / i);
  return sum;
}

/** For a rate of at least the observed one, at which the terms only fall from `count` down. */
function chanceOfAtMost({ count, of }: Share, rate: number, logWays: number): number {
  let term = Math.exp(logWays + count * Math.log(rate) + (of - count) * Math.log1p(-rate));
  let sum = term;
  for (let i = count; i > 0 && term > sum * Number.EPSILON; i -= 1) {
    term *= (i / (of - i + 1)) * ((1 - rate) / rate);
    sum += term;
  }
  return sum;
}

export function upperBound(share: Share): number {
  if (share.count === share.of) return 1;
  const logWays = logChoose(share.of, share.count);
  let [low, high] = [share.count / share.of, 1];
  for (let step = 0; step < halvings; step += 1) {
    const middle = (low + high) / 2;
    if (chanceOfAtMost(share, middle, logWays) > tail) low = middle;
    else high = middle;
  }
  return high;
}

export function lowerBound({ count, of }: Share): number {
  return 1 - upperBound({ count: of - count, of });
}

function cleanCasesNeeded({ count, of }: Share, bar: number): number {
  const isEnough = (more: number): boolean => upperBound({ count, of: of + more }) < bar;
  let [tooFew, enough] = [0, 1];
  while (!isEnough(enough)) [tooFew, enough] = [enough, enough * 2];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

export function measureAgainstBar(wrong: Share, barPercent: number): FalseApprovals {
  const bar = barPercent / 100;
  const [lower, upper] = [lowerBound(wrong), upperBound(wrong)];
  const bounded = { ...wrong, lowerPercent: lower * 100, upperPercent: upper * 100 };
  if (upper < bar) return { ...bounded, standing: 'under_bar', casesNeeded: null };
  if (lower > bar) return { ...bounded, standing: 'over_bar', casesNeeded: null };
  return { ...bounded, standing: 'not_enough_cases', casesNeeded: cleanCasesNeeded(wrong, bar) };
}
