import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { formatMoney, minorUnitDigits, parseMajorUnits, toMajorUnits } from './index.js';

it.each([
  ['USD', 2],
  ['jpy', 0],
  ['ISK', 0],
  ['KWD', 3],
  ['IQD', 3],
  ['HUF', 2],
  ['MGA', 2],
  ['CLF', 4],
])('gives %s the %i digits of ISO 4217', (currency, digits) => {
  expect(minorUnitDigits(currency)).toBe(digits);
});

it.each([
  [5400, 'USD', 'en-US', '$54.00'],
  [5, 'USD', 'en-US', '$0.05'],
  [-150, 'USD', 'en-US', '-$1.50'],
  [123456, 'EUR', 'de-DE', '1.234,56 €'],
  [700, 'JPY', 'en-US', '¥700'],
  [1250, 'KWD', 'en-US', 'KWD 1.250'],
  [1250, 'IQD', 'en-US', 'IQD 1.250'],
  [Number.MAX_SAFE_INTEGER, 'USD', 'en-US', '$90,071,992,547,409.91'],
])('formats %i %s in %s', (amountMinor, currency, locale, text) => {
  expect(formatMoney(amountMinor, currency, locale).replace(/\s/g, ' ')).toBe(text);
});

it.each([
  ['19.99', 'USD', 1999],
  ['1.1', 'USD', 110],
  ['15000.00', 'JPY', 15000],
  ['1.005', 'KWD', 1005],
  ['1.005', 'USD', null],
  ['1,000', 'USD', null],
  ['-5', 'USD', null],
  ['1e3', 'USD', null],
  ['', 'USD', null],
  ['90071992547409.92', 'USD', null],
])('reads %j in %s as %p', (text, currency, amountMinor) => {
  expect(parseMajorUnits(text, currency)).toBe(amountMinor);
});

it('reads back every amount that it writes', () => {
  const currencies = fc.constantFrom('JPY', 'USD', 'KWD', 'CLF');
  fc.assert(
    fc.property(fc.maxSafeNat(), currencies, (amountMinor, currency) => {
      expect(parseMajorUnits(toMajorUnits(amountMinor, currency), currency)).toBe(amountMinor);
    }),
    { seed: 1 },
  );
});
