import { expect, it } from '@jest/globals';
import { historyDays, parsePolicy } from './index.js';

const parse = (text: string) => parsePolicy('policy.yaml', Buffer.from(text));
const withLimits = (limits: string) => `window: { days: 30 }\nlimits:\n  ${limits}\n`;
const smallest = withLimits('USD: { automaticUpTo: 100 }');

it.each([
  ['USD', '19.99', 1999],
  ['USD', '0.29', 29],
  ['USD', '"1000.10"', 100010],
  ['USD', '"90071992547409.91"', Number.MAX_SAFE_INTEGER],
  ['JPY', '15000', 15000],
  ['KWD', '1.005', 1005],
])('reads %s %s exactly', (currency, written, amountMinor) => {
  const { limits } = parse(withLimits(`${currency}: { automaticUpTo: ${written} }`));
  expect(limits[currency].automaticUpToMinor).toBe(amountMinor);
});

it.each([
  [withLimits('JPY: { automaticUpTo: 100.5 }'), /:3: limits.JPY.automaticUpTo: .*0 decimals/],
  [withLimits('USD: { automaticUpTo: "1,000" }'), /:3: .*thousands separator/],
  [withLimits('USD: { automaticUpTo: 1,000.00 }'), /:3: limits.USD/],
  [withLimits('USD: { automaticUpTo: -1 }'), /:3: .*no sign/],
  [withLimits('USD: { automaticUpTo: 90071992547409.91 }'), /:3: limits.USD.automaticUpTo/],
  [withLimits('USD: { automaticUpTo: 9, twoReviewersAbove: 8 }'), /:3: .*must not be below/],
  [withLimits('dollars: { automaticUpTo: 9 }'), /:3: .*currency code/],
  [`${smallest}reveiw: {}`, /:4: reveiw: Unrecognized key/],
  [`${smallest}waitFor: { return: [changed_my_mind] }`, /:4: waitFor.return\[0\]: .*changed_mind/],
  [`${smallest}restockingFeePercent: { boredom: 5 }`, /:4: restockingFeePercent.*boredom/],
  [`${smallest}restockingFeePercent: { other: 100 }`, /:4: restockingFeePercent.other/],
  [`${smallest}window: { days: 9 }`, /:4: .*unique/],
  ['limits: {}', /:1: window/],
])('reports mistake %# with its line and cause', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

it('keeps its version when only the writing changes', () => {
  const one = `${withLimits('USD: { automaticUpTo: 100 }\n  EUR: { automaticUpTo: 90 }')}waitFor: { confirmation: [chat, phone] }`;
  const other = [
    '\uFEFF# Ours',
    'waitFor: { confirmation: [phone, chat] }',
    'limits: { EUR: { automaticUpTo: "90.00" }, USD: { automaticUpTo: 100.0 } }',
    'window: { from: delivery, days: 30 }',
  ].join('\r\n');

  expect(parse(other).version).toBe(parse(one).version);
  expect(parse(one.replace('90', '90.01')).version).not.toBe(parse(one).version);
});

it('survives being stored as JSON', () => {
  expect(JSON.parse(JSON.stringify(parse(smallest)))).toEqual(parse(smallest));
});

it('needs a year of history, or as much as its longest rule reads', () => {
  const rules = 'otherRefunds: { count: 3, days: 30 }, disputes: { count: 1, days: 730 }';
  expect(historyDays(parse(smallest))).toBe(365);
  expect(historyDays(parse(`${smallest}review: { ${rules} }`))).toBe(730);
});

it.each([
  ['# To be written', /:1: the file has no settings/],
  ['window:\n  days:\u00a030\n  from: order\n', /:2: has a no-break space/],
])('names the cause when %j cannot be read', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});
