import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { readAmount, typedAmount } from './amounts.js';

describe('a typed amount', () => {
  it.each([
    ['1200', 'JPY', 'en-US', 1200],
    ['19.99', 'USD', 'en-US', 1999],
    [' 19,9 ', 'EUR', 'de-DE', 1990],
    ['19.99', 'EUR', 'de-DE', 1999],
    ['19', 'USD', 'en-US', 1900],
    ['1.250', 'KWD', 'en-US', 1250],
    ['1,250', 'KWD', 'de-DE', 1250],
    ['1.25', 'KWD', 'en-US', 1250],
  ])('%s in %s, typed in %s, is %i minor units', (text, currency, locale, amountMinor) => {
    expect(readAmount(text, currency, locale)).toBe(amountMinor);
  });

  it.each([
    ['1,000', 'USD', 'en-US'],
    ['1.000', 'EUR', 'de-DE'],
    ['1,000', 'JPY', 'en-US'],
    ['1,000', 'KWD', 'en-US'],
    ['1.000', 'KWD', 'de-DE'],
    ['1,000.00', 'USD', 'en-US'],
    ['12.5', 'JPY', 'en-US'],
    ['-5', 'USD', 'en-US'],
    ['1e3', 'USD', 'en-US'],
    ['', 'USD', 'en-US'],
    ['9'.repeat(20), 'USD', 'en-US'],
  ])('"%s" in %s, typed in %s, is refused', (text, currency, locale) => {
    expect(readAmount(text, currency, locale)).toBeNull();
  });

  it('reads back as the amount that was put into the field', () => {
    const currencies = fc.constantFrom('JPY', 'USD', 'KWD', 'CLF');
    const locales = fc.constantFrom('en-US', 'de-DE', 'fr-CH', 'ar-KW');
    fc.assert(
      fc.property(fc.maxSafeNat(), currencies, locales, (amountMinor, currency, locale) => {
        const text = typedAmount(amountMinor, currency, locale);
        expect(readAmount(text, currency, locale)).toBe(amountMinor);
      }),
      { seed: 1 },
    );
  });
});
