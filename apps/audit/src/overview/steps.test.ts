import { expect, it } from '@jest/globals';
import { overviewQuerySchema } from '@makegood/contracts';
import { stepsOf } from './steps.js';

const now = new Date('2026-12-25T18:00:00Z');
const cut = (query: object) => stepsOf(overviewQuerySchema.parse(query), now);

it.each([
  [{}, 'day', 30],
  [{ first: '2026-10-25', last: '2026-10-25', timeZone: 'Europe/Berlin' }, 'hour', 25],
  [{ first: '2023-09-30', last: '2023-10-02', timeZone: 'America/Asuncion' }, 'day', 3],
  [{ days: 365 }, 'week', 53],
])('cuts %j into steps that meet', (query, step, count) => {
  const { period, steps, ...rest } = cut(query)!;
  expect([rest.step, steps.length]).toEqual([step, count]);
  const starts = steps.map(({ from }) => from);
  expect([period.from, ...steps.map(({ to }) => to)]).toEqual([...starts, period.to]);
});

it('holds a day that is not over against as much of the day before', () => {
  expect(cut({ days: 1 })?.previous).toEqual({
    from: '2026-12-24T00:00:00.000Z',
    to: '2026-12-24T18:00:00.000Z',
  });
});

it('has no steps for a period that is backwards or too long', () => {
  expect(cut({ first: '2026-12-02', last: '2026-12-01' })).toBeUndefined();
  expect(cut({ first: '2020-01-01' })).toBeUndefined();
});
