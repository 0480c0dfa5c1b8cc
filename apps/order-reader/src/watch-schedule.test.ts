import { expect, it } from '@jest/globals';
import { timeOfLook } from './watch-schedule.js';

it.each([
  [14, [1, 60, 1440, 4320, 10_080, 20_160]],
  [1, [1, 60, 1440]],
])('watches for %i days of silence, and then stops', (silenceDays, minutes) => {
  const since = '2026-12-01T00:00:00.000Z';
  const looks = Array.from(
    { length: 10 },
    (_, look) => timeOfLook(look, since, silenceDays) ?? [],
  ).flat();
  expect(looks.map((at) => (Date.parse(at) - Date.parse(since)) / 60_000)).toEqual(minutes);
});
