// Takes a written date apart. Luxon's parsers need to be told the format, and are too slow to try
// dozens on every cell.
import { Info } from 'luxon';
import type { DateOrder } from '../options.js';
import { withAsciiForms } from './cell-value.js';

export const dayMs = 86_400_000;
export const minuteMs = 60_000;

export interface WrittenTime {
  /** The start of its day as if in UTC, under each order in which it can be read. */
  readings: Partial<Record<DateOrder, number>>;
  /** Since the start of the day. Undefined for a date alone. */
  clockMs?: number;
  offsetMinutes?: number;
}

const maxLength = 80;
const years = { first: 1980, last: 2099 };
const serialEpochs = { usual: Date.UTC(1899, 11, 30), from1904: Date.UTC(1904, 0, 1) };

/** In hours. Those with several meanings, such as CST, BST and IST, are left out. */
const zoneOffsets = new Map(
  Object.entries({ cet: 1, cest: 2, est: -5, edt: -4, mst: -7, mdt: -6, pst: -8, pdt: -7 }),
);

const languages = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'];
let names: { months: Map<string, number>; fillers: Set<string> } | undefined;

function calendarNames(): NonNullable<typeof names> {
  const plain = (name: string): string => name.toLowerCase().replace('.', '');
  const months = new Map([['sept', 9]]);
  const fillers = new Set(['st', 'nd', 'rd', 'th', 'of', 'at', 'de', 'er', 'um']);
  for (const locale of languages) {
    for (const length of ['long', 'short'] as const) {
      Info.months(length, { locale }).forEach((name, index) => months.set(plain(name), index + 1));
      for (const name of Info.weekdays(length, { locale })) fillers.add(plain(name));
    }
  }
  return { months, fillers };
}

function inRange(dayStart: number): boolean {
  return dayStart >= Date.UTC(years.first, 0) && dayStart < Date.UTC(years.last + 1, 0);
}

function dayOf(writtenYear: string, month: number, day: number): number | undefined {
  if (writtenYear.length !== 2 && writtenYear.length !== 4) return undefined;
  const century = writtenYear.length === 4 ? 0 : Number(writtenYear) < 70 ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(writtenYear), month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists && inRange(date.getTime()) ? date.getTime() : undefined;
}

function either(day: number | undefined): WrittenTime['readings'] {
  return { dmy: day, mdy: day, ymd: day };
}

function readDay(text: string): WrittenTime['readings'] {
  const numbers = /^\s*(\d{4})(\d\d)(\d\d)\s*$/.exec(text)?.slice(1) ?? text.match(/\d+/g) ?? [];
  const [first = '', second = '', third = ''] = numbers;
  const named: number[] = [];
  for (const word of text.match(/\p{L}+/gu) ?? []) {
    names ??= calendarNames();
    const month = names.months.get(word);
    if (month) named.push(month);
    else if (!names.fillers.has(word)) return {};
  }
  const [month, otherMonth] = named;
  if (otherMonth !== undefined || numbers.length !== (month ? 2 : 3)) return {};

  const yearIsFirst = first.length === 4;
  if (month) {
    const [year, day] = yearIsFirst ? [first, second] : [second, first];
    return either(dayOf(year, month, Number(day)));
  }
  if (yearIsFirst) return either(dayOf(first, Number(second), Number(third)));
  return {
    dmy: dayOf(third, Number(second), Number(first)),
    mdy: dayOf(third, Number(first), Number(second)),
    // Only with hyphens, or nearly every short date would need a flag.
    ymd: /\b\d\d-\d\d-\d\d\b/.test(text) ? dayOf(first, Number(second), Number(third)) : undefined,
  };
}

const clockPattern =
  /(?:(?<=\d)t|(?<!\S))(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?:\s*([ap])\.?m\b\.?)?(?:\s*(z|utc|gmt|[a-z]{1,2}[esd]t)\b)?(?:\s*([+-])(\d\d?):?(\d\d)?)?(?:\s*\(.*\))?/;

function readWithClock(text: string, clock: RegExpExecArray): WrittenTime | undefined {
  const [whole, hours, minutes, seconds = '0', half, zone, sign, offsetHours, offsetMinutes] =
    clock;
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const second = Number(seconds.replace(',', '.'));
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || second >= 60) return undefined;

  const time: WrittenTime = {
    readings: readDay(text.replace(whole, ' ')),
    clockMs: (hour * 60 + Number(minutes)) * minuteMs + Math.round(second * 1000),
  };
  if (sign) {
    const size = Number(offsetHours) * 60 + Number(offsetMinutes ?? 0);
    return size > 14 * 60 ? undefined : { ...time, offsetMinutes: sign === '-' ? -size : size };
  }
  if (!zone) return time;
  const zoneHours = ['z', 'utc', 'gmt'].includes(zone) ? 0 : zoneOffsets.get(zone);
  return zoneHours === undefined ? undefined : { ...time, offsetMinutes: zoneHours * 60 };
}

function split(ms: number): WrittenTime {
  const clockMs = ms % dayMs;
  return { readings: either(inRange(ms) ? ms - clockMs : undefined), clockMs };
}

/** A spreadsheet's count of days, or Unix time. Their ranges do not overlap. */
function readCount(count: number, from1904: boolean): WrittenTime {
  if (count >= 1e11) return { ...split(Math.round(count)), offsetMinutes: 0 };
  if (count >= 1e8) return { ...split(Math.round(count * 1000)), offsetMinutes: 0 };
  const epoch = from1904 ? serialEpochs.from1904 : serialEpochs.usual;
  const time = split(epoch + Math.round((count * dayMs) / 1000) * 1000);
  return Number.isInteger(count) ? { readings: time.readings } : time;
}

function readAnyTime(text: string, from1904: boolean): WrittenTime | undefined {
  if (/^(?!\d{8}$)\d+([.,]\d+)?$/.test(text)) {
    return readCount(Number(text.replace(',', '.')), from1904);
  }
  const clock = clockPattern.exec(text);
  return clock ? readWithClock(text, clock) : { readings: readDay(text) };
}

export function anyReading({ readings }: WrittenTime): number | undefined {
  return readings.dmy ?? readings.mdy ?? readings.ymd;
}

export function readTime(cell: string | number, from1904 = false): WrittenTime | undefined {
  const text = withAsciiForms(String(cell)).toLowerCase();
  const time = text.length > maxLength ? undefined : readAnyTime(text, from1904);
  return time && anyReading(time) !== undefined ? time : undefined;
}
