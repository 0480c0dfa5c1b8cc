import { expect, it } from '@jest/globals';
import { monthOf } from './month.js';

const now = new Date('2026-12-31T20:00:00Z');

it.each([
  ['2026-10', 'Europe/Berlin', '2026-09-30T22:00:00.000Z', '2026-10-31T23:00:00.000Z'],
  ['2024-02', 'Asia/Kolkata', '2024-01-31T18:30:00.000Z', '2024-02-29T18:30:00.000Z'],
  // This month began at one in the morning.
  ['2023-10', 'America/Asuncion', '2023-10-01T04:00:00.000Z', '2023-11-01T03:00:00.000Z'],
])('finds the ends of %s in %s', (month, timeZone, from, to) => {
  expect(monthOf({ month, timeZone }, now)).toMatchObject({ name: month, from, to, isOver: true });
});

it('takes the last month that has ended in the zone', () => {
  expect(monthOf({ timeZone: 'UTC' }, now).name).toBe('2026-11');
  expect(monthOf({ timeZone: 'Asia/Tokyo' }, now).name).toBe('2026-12');
});
