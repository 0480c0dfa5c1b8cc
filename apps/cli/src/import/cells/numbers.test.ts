import { describe, expect, it } from '@jest/globals';
import { currencyNamedBy } from './currencies.js';
import { readNumber } from './numbers.js';

describe('readNumber', () => {
  it.each([
    ['1,234.50', '1234.50', undefined],
    ['1.234,50', undefined, '1234.50'],
    ['1\u202f234,5', undefined, '1234.5'],
    ["1'234.50", '1234.50', undefined],
    ['1,23,456.00', '123456.00', undefined],
    ['1.234.567', undefined, '1234567'],
    ['0.500', '0.500', undefined],
    ['.5', '0.5', undefined],
    ['12,-', '12', '12'],
    ['1.234', '1.234', '1234'],
    ['19.989999999999998', '19.99', undefined],
    ['1.2105E+03', '1210.5', '1210.5'],
    ['9,99e0', '9.99', '9.99'],
    ['１２．５０', '12.50', undefined],
    [0.1 + 0.2, '0.3', '0.3'],
  ])('reads %p as %p with a point and %p with a comma', (cell, point, comma) => {
    expect(readNumber(cell).readings).toEqual({ point, comma });
  });

  it.each([
    ['-$12.50', '$', true],
    ['($12.50)', '$', true],
    ['12.50-', undefined, true],
    ['−12.50 €', '€', true],
    ['Fr.12.50', 'Fr.', false],
    ['usd 12.50', 'usd', false],
    ['$12.50 CAD', 'CAD', false],
  ])('finds the currency and the sign in %p', (cell, mark, negative) => {
    expect(readNumber(cell)).toEqual({ mark, negative, readings: { point: '12.50' } });
  });

  it.each(['12.3.4', '1,23.45', '12 50', '12%', '12²', 'about 12', '€12 USD'])(
    'refuses %p',
    (cell) => expect(readNumber(cell)).toBeUndefined(),
  );
});

describe('currencyNamedBy', () => {
  it('names a currency only where one is meant', () => {
    const marks = ['€', '£', 'R$', 'US$', 'chf', '$', '¥', 'kr', 'P'];
    expect(marks.map(currencyNamedBy)).toEqual([
      ...['EUR', 'GBP', 'BRL', 'USD', 'CHF'],
      ...[undefined, undefined, undefined, undefined],
    ]);
  });
});
