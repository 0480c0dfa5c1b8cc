/** A policy's day is 24 hours, so that a decision depends on no time zone. */
export function daysToMs(days: number): number {
  return days * 24 * 60 * 60 * 1000;
}
