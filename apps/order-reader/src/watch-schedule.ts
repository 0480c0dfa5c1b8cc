const minuteMs = 60_000;
const dayMs = 24 * 60 * minuteMs;
const earlyLooksMs = [minuteMs, 60 * minuteMs, dayMs, 3 * dayMs, 7 * dayMs];

/** When an order is looked at, counted from 0. The last look ends the shop's days of silence. */
export function timeOfLook(look: number, since: string, silenceDays: number): string | undefined {
  const lastMs = Math.ceil(silenceDays * dayMs);
  const delayMs = [...earlyLooksMs.filter((earlyMs) => earlyMs < lastMs), lastMs][look];
  return delayMs === undefined ? undefined : new Date(Date.parse(since) + delayMs).toISOString();
}
