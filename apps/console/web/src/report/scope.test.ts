import { expect, it } from '@jest/globals';
import { scopeOf } from './scope.js';

const now = new Date(2026, 2, 10, 15, 30);
const startOf = (month: number, day: number) => new Date(2026, month - 1, day).toISOString();

it('counts today as one of the last days', () => {
  expect(scopeOf({ days: '7', source: 'shadow' }, now)).toEqual({
    from: startOf(3, 4),
    source: 'shadow',
  });
});

it('includes the whole of the last day', () => {
  expect(scopeOf({ first: '2026-01-05', last: '2026-01-31' }, now)).toEqual({
    from: startOf(1, 5),
    to: startOf(2, 1),
  });
});

it.each([{}, { days: 'many' }, { first: '2026-13-45' }, { source: 'elsewhere' }])(
  'takes everything for %j',
  (filters) => expect(scopeOf(filters, now)).toEqual({}),
);
