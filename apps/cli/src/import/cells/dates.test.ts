import { describe, expect, it } from '@jest/globals';
import { minuteMs, readTime } from './dates.js';
import { offsetsIn } from './time-zone.js';

function instant(cell, order = 'dmy', from1904 = false) {
  const { readings, clockMs = 0, offsetMinutes = 0 } = readTime(cell, from1904);
  return new Date(readings[order] + clockMs - offsetMinutes * minuteMs).toISOString();
}

describe('readTime', () => {
  it.each([
    '2024-03-15',
    '2024/3/15',
    '20240315',
    '２０２４／０３／１５',
    '15.03.2024',
    '15/3/24',
    '15-Mar-24',
    'March 15th, 2024',
    'Friday, 15 March 2024',
    '15. März 2024',
    '15 de marzo de 2024',
    '45366',
    45366,
  ])('reads %p as a date without a time', (cell) => {
    expect(instant(cell)).toBe('2024-03-15T00:00:00.000Z');
    expect(readTime(cell).clockMs).toBeUndefined();
  });

  it.each([
    '2024-03-15T14:30:00Z',
    '2024-03-15T15:30:00.000+01:00',
    '2024-03-15 10:30:00 -0400',
    '2024-03-15 14:30:00+00',
    '2024-03-15 14:30 UTC',
    'Mar 15, 2024 at 2:30 p.m.',
    'Fri, 15 Mar 2024 07:30:00 PDT',
    'Fri Mar 15 2024 20:00:00 GMT+0530 (India Standard Time)',
    '45366,6041666667',
    45366.604166666664,
    1710513000,
    '1710513000000',
  ])('reads %p with its time', (cell) => {
    expect(instant(cell)).toBe('2024-03-15T14:30:00.000Z');
  });

  it('reads 12 AM as midnight', () => {
    expect(instant('3/15/2024 12:05 AM', 'mdy')).toBe('2024-03-15T00:05:00.000Z');
  });

  it('gives both readings of a date that has two', () => {
    expect(instant('01/02/2024', 'dmy')).toBe('2024-02-01T00:00:00.000Z');
    expect(instant('01/02/2024', 'mdy')).toBe('2024-01-02T00:00:00.000Z');
  });

  it("counts an old Mac's days from 1904", () => {
    expect(instant(43904, 'dmy', true)).toBe('2024-03-15T00:00:00.000Z');
  });

  it.each([
    '2023-02-29',
    '13/13/2024',
    '2024-03-15 25:00',
    '2024-03-15 10:00 CST',
    '0000-00-00 00:00:00',
    '1970-01-01',
    'March 2024',
    '15/03',
    'yesterday',
    12,
  ])('refuses %p', (cell) => {
    expect(readTime(cell)).toBeUndefined();
  });
});

describe('offsetsIn', () => {
  it('follows summer time to the minute', () => {
    const offsetAt = offsetsIn('Europe/Berlin');
    expect(offsetAt(Date.parse('2024-03-31T01:59:59Z'))).toBe(60);
    expect(offsetAt(Date.parse('2024-03-31T03:00:00Z'))).toBe(120);
  });

  it('refuses an unknown zone', () => {
    expect(() => offsetsIn('Europe/Atlantis')).toThrow('--time-zone must be');
  });
});
