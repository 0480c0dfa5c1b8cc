import {
  formatMoney,
  minorUnitDigits,
  parseMajorUnits,
  toMajorUnits,
} from '@makegood/money/currency';

/** Not `navigator.language`, which can be a tag that `Intl` refuses, such as `en-US@posix`. */
export const browserLocale = new Intl.NumberFormat().resolvedOptions().locale;

export function money(amountMinor: number | bigint, currency: string): string {
  return formatMoney(amountMinor, currency, browserLocale);
}

function decimalSignOf(locale: string): string {
  return (1.5).toLocaleString(locale).includes(',') ? ',' : '.';
}

/** As a person would type it: without a symbol or grouping. */
export function typedAmount(amountMinor: number, currency: string, locale: string): string {
  return toMajorUnits(amountMinor, currency).replace('.', decimalSignOf(locale));
}

/**
 * Takes a point or a comma before the decimals. "1,000" may mean a thousand or one, so it counts
 * only where the currency has such decimals and the locale writes them so.
 */
export function readAmount(text: string, currency: string, locale: string): number | null {
  const [, whole, sign, fraction = ''] = /^(\d+)(?:([.,])(\d+))?$/.exec(text.trim()) ?? [];
  if (whole === undefined || fraction.length > minorUnitDigits(currency)) return null;
  if (fraction.length === 3 && sign !== decimalSignOf(locale)) return null;
  return parseMajorUnits(`${whole}.${fraction || '0'}`, currency);
}

export function amountAdvice(currency: string, locale: string): string {
  const example = typedAmount(125 * 10 ** minorUnitDigits(currency), currency, locale);
  return `Write an amount in ${currency} like ${example}, without grouping.`;
}

/** Currencies are never added to each other. */
export function totalsOf(entries: { amountMinor: number; currency: string }[]): string {
  const totals = new Map<string, bigint>();
  for (const { amountMinor, currency } of entries) {
    totals.set(currency, (totals.get(currency) ?? 0n) + BigInt(amountMinor));
  }
  return [...totals].map(([currency, total]) => money(total, currency)).join(' + ');
}
