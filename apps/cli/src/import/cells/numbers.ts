import type { DecimalMark } from '../options.js';
import { withAsciiForms } from './cell-value.js';
import { currenciesOf } from './currencies.js';

export interface WrittenNumber {
  negative: boolean;
  /** A currency's sign or code. */
  mark?: string;
  /** As a plain decimal, under each decimal mark with which it can be read. */
  readings: Partial<Record<DecimalMark, string>>;
}

/** Groups are of three digits, or as in India, of two before the last. */
const shapes: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:(?:[,\s'’]\d{3})+|(?:,\d{2})+,\d{3}))(?:\.(\d+))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.\s'’]\d{3})+)(?:,(\d+))?$/,
};

const maxLength = 50;
/** All that a spreadsheet keeps. Beyond them is the noise of binary fractions. */
const significantDigits = 15;

function reading(digits: string, mark: DecimalMark): string | undefined {
  const [, whole, fraction] = shapes[mark].exec(digits) ?? [];
  if (whole === undefined) return undefined;
  const plain = whole.replace(/\D/g, '') || '0';
  if (fraction === undefined) return plain;
  const decimal = `${plain}.${fraction}`;
  return decimal.length > significantDigits + 1 ? withoutNoise(Number(decimal)) : decimal;
}

function withoutNoise(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(significantDigits)));
}

function exactly(value: number): WrittenNumber {
  const plain = withoutNoise(Math.abs(value));
  return { negative: value < 0, readings: { point: plain, comma: plain } };
}

export function readNumber(written: string | number): WrittenNumber | undefined {
  if (typeof written === 'number') return exactly(written);
  if (written.length > maxLength) return undefined;
  const cell = withAsciiForms(written);
  // Before an exponent, either mark can only be a decimal one.
  if (/^[-+]?\d(?:[.,]\d+)?e[-+]?\d\d?$/i.test(cell))
    return exactly(Number(cell.replace(',', '.')));

  // "12,-" is a whole amount, while "12-" and "(12)" are negative ones.
  const text = cell.replace(/(?<=\d)[.,][-–]+/, '');
  const [, before = '', digits, after = ''] =
    /^(\D*?)((?:(?<!\p{L})[.,])?\d(?:[\d.,\s'’]*\d)?)(\D*)$/u.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const readings = { point: reading(digits, 'point'), comma: reading(digits, 'comma') };
  if (readings.point === undefined && readings.comma === undefined) return undefined;
  if (before === '' && after === '') return { negative: false, readings };

  const marks = `${before} ${after}`.split(/[-−–+()\s]+/).filter(Boolean);
  const meanings = marks.map(currenciesOf);
  // In "$12.00 CAD" the code says which dollar it is.
  const shared = [...(meanings[0] ?? [])].filter((code) => meanings.every((set) => set.has(code)));
  if (marks.length > 0 && shared.length === 0) return undefined;
  const mark = marks.length > 1 && shared.length === 1 ? shared[0] : marks[0];
  return { negative: /[-−–(]/.test(before + after), mark, readings };
}
