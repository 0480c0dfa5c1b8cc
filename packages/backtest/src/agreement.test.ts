// The histories here are synthetic.
import { describe, expect, it } from '@jest/globals';
import type { ExplainedAgreement, Pattern } from '@makegood/contracts';
import { decideAsked, parsePolicy } from '@makegood/policy';
import { ExplainedTally } from './explained-tally.js';
import { ChangesTally } from './changes.js';
import { importedCasesOf } from './imported-cases.js';
import { askedIn, decideAgain, type PastCase } from './past-case.js';
import { habits, syntheticHistory, syntheticPolicy, type Habit } from './synthetic-history.js';

function casesOf(tickets: number, seed: number, ...staffHabits: Habit[]): PastCase[] {
  return [...syntheticHistory({ tickets, seed, staffHabits })].flatMap(({ orders }) =>
    importedCasesOf(orders, { refundsSpan: null, silenceDays: 14 }),
  );
}

const policyOf = (text: string) => parsePolicy('policy.yaml', Buffer.from(text));

function withRulesOf(patterns: Pattern[]): string {
  const rules = patterns.map(({ rule }) => ({ ...rule, verdict: 'review' }));
  return `${syntheticPolicy}rules: ${JSON.stringify(rules)}`;
}

function reportOn(cases: PastCase[], policy = syntheticPolicy): ExplainedAgreement {
  const tally = new ExplainedTally(policyOf(policy));
  for (const past of cases) tally.add(past);
  return tally.report(0.5);
}

const inApprovals = ({ patterns }: ExplainedAgreement) =>
  patterns.filter(({ about }) => about === 'false_approvals');
const conditionsOf = (report: ExplainedAgreement) =>
  inApprovals(report).map(({ rule }) => rule!.when.split(/ && (?!e\.)/).sort());

const frequentRefunds = 'history.filter(e, e.kind != "dispute" && e.daysAgo < 30).size() >= 3';

it('finds the staff’s habit, and its rule brings false approvals under the bar', () => {
  const cases = casesOf(4000, 1, habits['frequent-refunds']);
  const before = reportOn(cases);
  expect(before.falseApprovals.standing).toBe('over_bar');
  expect(conditionsOf(before)).toEqual([[frequentRefunds]]);

  const after = reportOn(cases, withRulesOf(inApprovals(before)));
  expect(after.falseApprovals.standing).toBe('under_bar');
  expect(after).toMatchObject(inApprovals(before)[0]!.withRule!);
  expect(inApprovals(after)).toEqual([]);
});

describe('a pattern', () => {
  it.each<[string, Habit, string[]]>([
    [
      'two labels',
      habits['lost-electronics'],
      ['"electronics" in categories', 'reason == "not_received"'],
    ],
    [
      'other labels',
      ({ channel, paymentMethod }) => channel === 'chat' && paymentMethod === 'invoice',
      ['"invoice" in paymentMethods', 'channel == "chat"'],
    ],
    [
      'a label and a number of days',
      ({ reason, daysSinceDelivery }) => reason === 'changed_mind' && daysSinceDelivery >= 14,
      ['daysSinceDelivery >= 14', 'reason == "changed_mind"'],
    ],
  ])('is found in %s', (_, habit, conditions) => {
    expect(conditionsOf(reportOn(casesOf(2000, 2, habit)))).toEqual([conditions]);
  });

  it('is found beside another, and each comes with the true backtest of the rules so far', () => {
    const cases = casesOf(2000, 3, ...Object.values(habits));
    const patterns = inApprovals(reportOn(cases));
    expect(patterns).toHaveLength(2);
    patterns.forEach(({ withRule }, index) => {
      expect(reportOn(cases, withRulesOf(patterns.slice(0, index + 1)))).toMatchObject(withRule!);
    });
  });

  it.each([1, 2, 3])('is not seen where people deny at random (seed %i)', (seed) => {
    const byLot: Habit = ({ daysSinceDelivery }) =>
      Math.round(daysSinceDelivery * 86_400) % 20 === 0;
    const report = reportOn(casesOf(1500, seed, byLot));
    expect(report.falseApprovals.standing).toBe('over_bar');
    expect(inApprovals(report)).toEqual([]);
  });
});

it('plots what each other limit would really have done', () => {
  const cases = casesOf(1000, 4, habits['frequent-refunds']);
  const { points } = reportOn(cases).curves[0]!;
  for (const { limitMinor, ...autonomy } of [points[0]!, points[9]!, points.at(-1)!]) {
    const policy = syntheticPolicy.replace('UpTo: 100.00', `UpTo: ${limitMinor / 100}`);
    expect(reportOn(cases, policy)).toMatchObject(autonomy);
  }
});

it('counts no rate from refunds that were seen before any denial could be', () => {
  const paid = casesOf(500, 1).filter(({ people }) => people?.verdict === 'approved');
  const report = reportOn(paid.map((past) => ({ ...past, isTooRecent: true })));
  expect(report.disagreements.count).toBeGreaterThan(0);
  expect(report).toMatchObject({
    agreement: { of: 0 },
    falseApprovals: { of: 0 },
    falseDenials: { of: 0 },
  });
});

it('shares no price between policies that price a case otherwise', () => {
  const policies = [
    '',
    'shipping: { refund: always }',
    'restockingFeePercent: { damaged: 10 }',
  ].map((more) => policyOf(syntheticPolicy + more));
  for (const past of casesOf(50, 1)) {
    const asked = askedIn(past);
    expect(policies.map((policy) => decideAsked(policy, asked))).toEqual(
      policies.map((policy) => decideAgain(policy, past)),
    );
  }
});

it('says that a few cases are not enough', () => {
  expect(reportOn(casesOf(50, 1)).falseApprovals).toMatchObject({ standing: 'not_enough_cases' });
  expect(reportOn([])).toMatchObject({ cases: 0, patterns: [], curves: [] });
});

it('prices a change: a review saves only what people would have denied', () => {
  const [paid, denied, same] = casesOf(50, 1)
    .filter((past) => decideAgain(policyOf(syntheticPolicy), past).verdict === 'auto_approve')
    .map((past, index) => ({
      ...past,
      claims: { ...past.claims, confidence: index < 2 ? 0.8 : 1 },
    }));
  const amountOf = ({ people }: PastCase) => people!.amountMinor!;
  const turnedDown = {
    ...denied!,
    people: { verdict: 'denied', amountMinor: null, knownFrom: 'reported' },
  } as const;

  const [inForce, draft] = [
    syntheticPolicy,
    `${syntheticPolicy}review: { confidenceBelow: 0.9 }`,
  ].map(policyOf);
  const tally = new ChangesTally();
  for (const past of [paid!, turnedDown, same!])
    tally.add(past, decideAgain(inForce!, past), decideAgain(draft!, past));

  expect(tally.report()).toMatchObject({
    count: 2,
    reviews: 2,
    moves: [{ from: 'auto_approve', to: 'review', cases: 2 }],
    costs: [
      {
        currency: 'USD',
        automaticMinor: -amountOf(paid!) - amountOf(denied!),
        paidMinor: -amountOf(denied!),
      },
    ],
  });
});
