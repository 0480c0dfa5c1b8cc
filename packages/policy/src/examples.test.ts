import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { windowEndMs } from './days.js';
import { parsePolicyFile, policyJsonSchema, runExample } from './index.js';

const folder = new URL('../../../examples/', import.meta.url);
const base = 'window: { days: 30 }\nlimits: { USD: { automaticUpTo: 100, denyAbove: 5000 } }\n';
const parse = (settings: string) => parsePolicyFile('policy.yaml', Buffer.from(base + settings));
const rule = (when: string, verdict = 'review') =>
  `rules:\n  - id: ours\n    when: ${JSON.stringify(when)}\n    verdict: ${verdict}\n`;

function run(settings: string, given: object, expected: object = { verdict: 'review' }) {
  const example = JSON.stringify({ name: 'One', given: { price: 60, ...given }, expect: expected });
  const { policy, examples } = parse(`${settings}\nexamples: [${example}]`);
  return runExample(policy, examples[0]!);
}

/** The verdict, and every rule that objected. */
function outcome(settings: string, given: object = {}) {
  const { verdict, rules } = run(settings, given).decision;
  return [verdict, ...rules.filter((it) => it.verdict !== 'auto_approve').map(({ id }) => id)];
}

describe("a shop's own rule", () => {
  it.each([
    ['amount > 50 && currency == "USD"', {}, true],
    ['amount > 60', {}, false],
    ['amount == 0.29 && units == 1', { price: 0.29 }, true],
    [
      '"toys" in categories && "paypal" in paymentMethods',
      { category: 'toys', paymentMethod: 'paypal' },
      true,
    ],
    [
      'daysSinceDelivery >= 7 && daysSinceOrder == 9',
      { daysSinceDelivery: 7, daysSinceOrder: 9 },
      true,
    ],
    ['history.exists(e, e.amount > 20)', { otherRefunds: [{ daysAgo: 365, amount: 21 }] }, true],
    ['history.exists(e, e.amount > 20)', { otherRefunds: [{ daysAgo: 366, amount: 21 }] }, false],
    ['reason == ""', { reason: null }, true],
  ])('%s, given %j, fires: %s', (when, given, fires) => {
    expect(outcome(rule(when, 'deny'), given)).toEqual(fires ? ['deny', 'ours'] : ['auto_approve']);
  });

  it('means review when it cannot be evaluated, even if it would deny', () => {
    const neverDelivered = { daysSinceDelivery: null };
    expect(outcome(rule('daysSinceDelivery < 2', 'deny'), neverDelivered)).toContain('ours');
    expect(outcome(rule('daysSinceDelivery < 2', 'deny'), neverDelivered)[0]).toBe('review');
    expect(outcome(rule('1 / (units - 1) > 0', 'deny'))).toEqual(['review', 'ours']);
  });

  it('denies without naming itself, and can be waived', () => {
    const { denial, quote, rules } = run(rule('true', 'deny'), {}).decision;
    expect({ denial, amountMinor: quote?.amountMinor }).toEqual({
      denial: { code: 'policy' },
      amountMinor: 6000,
    });
    expect(rules).toContainEqual(expect.objectContaining({ id: 'ours', internal: true }));
    expect(outcome(`${rule('true', 'deny')}review: { everyDenial: true }`)[0]).toBe('review');
  });

  it.each([
    ['amuont > 5', /:5: rules\[0\].when: .*amuont/],
    ['amount >', /:5: rules\[0\].when: /],
    ['amount + 1.0', /must be true or false/],
    ['history.exists(e, e.age > 1)', /:5: .*age/],
    ['reason == "damged"', /reason is never "damged"/],
    ["channel in ['chat', 'sms']", /channel is never "sms"/],
    ['history.all(a, history.all(b, history.all(c, true)))', 'more than 2 loops'],
  ])('is refused for %s, with its line and cause', (when, message) => {
    expect(() => parse(rule(when))).toThrow(message);
  });
});

describe('signs of abuse', () => {
  const value = 'review: { refundedValue: { days: 30, above: { USD: 100 } } }';
  const lost = 'review: { notReceivedClaims: { count: 1, days: 90 } }';
  const lostBefore = [{ daysAgo: 80, reason: 'not_received' }];

  it.each([
    [
      value,
      {
        otherRefunds: [
          { daysAgo: 30, amount: 40 },
          { daysAgo: 31, amount: 9 },
        ],
      },
      [],
    ],
    [value, { otherRefunds: [{ daysAgo: 30, amount: 40.01 }] }, ['refunded_value']],
    [lost, { reason: 'not_received', otherRefunds: lostBefore }, ['repeated_not_received']],
    [lost, { reason: 'damaged', otherRefunds: lostBefore }, []],
    [lost, { reason: 'not_received', otherRefunds: [{ daysAgo: 1 }] }, []],
    ['review: { failedVerifications: 2 }', { failedVerifications: 1 }, []],
    ['review: { failedVerifications: 2 }', { failedVerifications: 2 }, ['failed_verifications']],
  ])('%s, given %j, fires %j', (settings, given, rules) => {
    expect(outcome(settings, given).slice(1)).toEqual(rules);
  });
});

it('denies above the maximum', () => {
  expect(outcome('', { price: 5000 })[0]).toBe('review');
  expect(outcome('', { price: 5000.01 })).toEqual(['deny', 'above_limit', 'above_maximum']);
});

it.each([
  ['2026-03-01T04:30:00Z', 'America/New_York', '2026-03-31T03:59:59.999Z'],
  ['2026-03-01T05:30:00Z', 'America/New_York', '2026-04-01T03:59:59.999Z'],
  ['2026-03-01T12:00:00Z', 'Pacific/Auckland', '2026-04-01T10:59:59.999Z'],
  ['2026-03-01T12:00:00Z', undefined, '2026-03-31T12:00:00.000Z'],
])('ends 30 days from %s in %s at %s', (openedAt, timeZone, end) => {
  expect(new Date(windowEndMs(openedAt, 30, timeZone)).toISOString()).toBe(end);
});

describe("a policy's examples", () => {
  it('name each expectation that is not met', () => {
    const expected = {
      verdict: 'deny',
      amount: 59,
      reviewers: 2,
      rule: 'final_sale',
      waitsFor: ['return'],
    };
    expect(run('', {}, expected).differences).toEqual([
      'the verdict is auto_approve, not deny',
      'the amount is USD 60.00, not USD 59.00',
      'the number of reviewers is 0, not 2',
      'what it waits for is nothing, not return',
      'the rule final_sale did not fire',
    ]);
  });

  it('do not change its version', () => {
    const example = 'examples: [{ name: One, given: { price: 1 }, expect: { verdict: deny } }]';
    expect(parse(example).policy.version).toBe(parse('').policy.version);
  });

  it.each(readdirSync(new URL('policies/', folder)))('pass in the starter %s', (name) => {
    const { policy, examples } = parsePolicyFile(
      name,
      readFileSync(new URL(`policies/${name}`, folder)),
    );
    expect(examples.length).toBeGreaterThan(0);
    expect(examples.flatMap((example) => runExample(policy, example).differences)).toEqual([]);
  });
});

it('has its JSON Schema up to date, as "makegood policy schema" prints it', () => {
  const committed: unknown = JSON.parse(
    readFileSync(new URL('policy.schema.json', folder), 'utf8'),
  );
  expect(committed).toEqual(JSON.parse(JSON.stringify(policyJsonSchema())));
});
