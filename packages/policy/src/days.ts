import { DateTime } from 'luxon';

export function daysToMs(days: number): number {
  return days * 24 * 60 * 60 * 1000;
}

/** In a time zone, a window lasts to the end of its last calendar day. Without one, a day is 24 hours. */
export function windowEndMs(openedAt: string, days: number, timeZone: string | undefined): number {
  const openedMs = Date.parse(openedAt);
  if (timeZone === undefined) return openedMs + daysToMs(days);
  return DateTime.fromMillis(openedMs, { zone: timeZone }).plus({ days }).endOf('day').toMillis();
}
