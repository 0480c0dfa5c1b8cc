import type { Share } from '@makegood/contracts';

/** Never rounds "nearly all" to all, or "a few" to none. */
export function percent(value: number, locale?: string): string {
  const digits = value < 10 ? 2 : 1;
  const format = (shown: number): string =>
    (shown / 100).toLocaleString(locale, { style: 'percent', maximumFractionDigits: digits });
  if (value > 0 && value < 0.01) return `<${format(0.01)}`;
  if (value > 99.9 && value < 100) return `>${format(99.9)}`;
  return format(value);
}

/** Of nothing, it is 0. */
export function percentOf({ count, of }: Share): number {
  return of === 0 ? 0 : (100 * count) / of;
}

export const noFigure = '–';

export function shareInPercent(share: Share): string {
  return share.of === 0 ? noFigure : percent(percentOf(share));
}

export function countOf({ count, of }: Share): string {
  return `${count.toLocaleString()} of ${of.toLocaleString()}`;
}

const units = [
  { name: 'days', ms: 86_400_000, from: 2 },
  { name: 'h', ms: 3_600_000, from: 1.5 },
  { name: 'min', ms: 60_000, from: 1.5 },
  { name: 's', ms: 1000, from: 1 },
];

export function duration(ms: number, locale?: string): string {
  const unit = units.find((each) => ms >= each.ms * each.from);
  if (!unit) return `${Math.round(ms)} ms`;
  return `${(ms / unit.ms).toLocaleString(locale, { maximumFractionDigits: 1 })} ${unit.name}`;
}

/** Round values from 0 up to the first that reaches `most`, for an axis. */
export function ticksUpTo(most: number): number[] {
  if (most <= 0) return [0, 1];
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power * 5 >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) =>
    Number((index * step).toPrecision(12)),
  );
}
