const codes = new Set(Intl.supportedValuesOf('currency'));

/** Signs that `Intl` does not give in English. */
const localSigns: [sign: string, codes: string[]][] = [
  ['US$', ['USD']],
  ['C$', ['CAD']],
  ['AU$', ['AUD']],
  ['S$', ['SGD']],
  ['Fr', ['CHF']],
  ['円', ['JPY']],
];

/** Other currencies share these signs, but seldom write them bare. */
const usualMeanings = new Map([
  ['£', 'GBP'],
  ['₩', 'KRW'],
  ['C$', 'CAD'],
]);

let codesBySign: Map<string, Set<string>> | undefined;

function signKey(sign: string): string {
  return sign.normalize('NFKC').replace(/\.$/, '').toUpperCase();
}

function signOf(currency: string, currencyDisplay: 'symbol' | 'narrowSymbol'): string {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay });
  return format.formatToParts(1).find(({ type }) => type === 'currency')?.value ?? currency;
}

function tableOfSigns(): Map<string, Set<string>> {
  const table = new Map(localSigns.map(([sign, meant]) => [signKey(sign), new Set(meant)]));
  for (const code of codes) {
    for (const sign of [signOf(code, 'symbol'), signOf(code, 'narrowSymbol')].map(signKey)) {
      table.set(sign, (table.get(sign) ?? new Set()).add(code));
    }
  }
  return table;
}

/** Every currency that a code or sign can stand for. */
export function currenciesOf(mark: string): ReadonlySet<string> {
  const key = signKey(mark);
  if (codes.has(key)) return new Set([key]);
  if (key === '') return new Set();
  codesBySign ??= tableOfSigns();
  return codesBySign.get(key) ?? new Set();
}

/** Undefined for a sign that many share, such as `$`, `¥` or `kr`. */
export function currencyNamedBy(mark: string): string | undefined {
  if (codes.has(mark)) return mark;
  // Some currencies have a letter as their sign, but a letter can mean anything.
  if (/^[a-z]$/i.test(mark)) return undefined;
  const [first, ...others] = currenciesOf(mark);
  return others.length === 0 ? first : usualMeanings.get(signKey(mark));
}
