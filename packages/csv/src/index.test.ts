import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { asCsv } from './index.js';

it('keeps a negative number a number, and the same text text', () => {
  const row = [{ decimal: '-10.50' }, '-10.50', null, 'a "b", c'];
  expect(asCsv([row])).toBe(`-10.50,'-10.50,,"a ""b"", c"\r\n`);
  expect(asCsv([row], 'semicolon')).toBe(`-10,50;'-10.50;;"a ""b"", c"\r\n`);
});

it('lets no text pass for a number', () => {
  expect(() => asCsv([[{ decimal: '-1+A1' }]])).toThrow('must be a decimal');
});

it('starts no cell like a formula, even where the reader splits at another sign', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'=+-@＝",; \t\r\na1'.split('')),
    maxLength: 8,
  });
  fc.assert(
    fc.property(text, (cell) => {
      const cells = [
        ...asCsv([[cell]]).split(/[;\t\r\n]/),
        ...asCsv([[cell]], 'semicolon').split(/[,;\t\r\n]/),
      ];
      expect(cells.filter((each) => /^["\s]*[=+\-@＝]/.test(each))).toEqual([]);
    }),
    { seed: 4180, numRuns: 3000 },
  );
});
