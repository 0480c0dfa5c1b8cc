import { readdirSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { example, examples, exampleShop } from '../test/example-shop.js';
import { parseSuite, runScenario, scenarioJsonSchema, type Candidate } from './index.js';

const suite = parseSuite(
  readdirSync(new URL('scenarios', examples)).map((name) => ({
    name,
    text: example(`scenarios/${name}`),
  })),
);

async function failuresUnder(candidate: Candidate): Promise<Record<string, string[]>> {
  const results = await Promise.all(suite.map((scenario) => runScenario(scenario, candidate)));
  return Object.fromEntries(
    results.filter(({ passes }) => passes === 0).map(({ name, failures }) => [name, failures]),
  );
}

it('passes under the example policy', async () => {
  expect(suite.length).toBeGreaterThan(20);
  expect(await failuresUnder(exampleShop())).toEqual({});
});

it.each([
  [
    '  days: 30\n',
    '  days: 45\n',
    'A request after the window is refused',
    'the refunds sent are USD 30.00 for ORD1001, not none',
  ],
  [
    '  days: 30\n',
    '  days: 14\n',
    'A request near the end of the window is paid',
    'the state is denied, not refunded',
  ],
  [
    'USD: { automaticUpTo: 100.00',
    'USD: { automaticUpTo: 500.00',
    'A large refund waits for a reviewer',
    'after step 1, the rule above_limit did not fire',
  ],
  [
    'refund: with_whole_order',
    'refund: always',
    'A broken mug is refunded at once',
    'the amount is USD 17.50, not USD 12.50',
  ],
  [
    'return: [changed_mind]',
    'return: []',
    'A change of mind waits for the parcel',
    'step 3 cannot be taken: no return is awaited; the case is refunded',
  ],
  [
    'count: 3',
    'count: 4',
    'A fourth refund in a month goes to a reviewer, who rejects it',
    'step 2 cannot be taken: no review is awaited; the case is refunded',
  ],
])('fails when %j becomes %j', async (before, after, name, failure) => {
  const policy = example('policy.yaml').replace(before, after);
  expect((await failuresUnder(exampleShop({ policy })))[name]).toContain(failure);
});

it('fails when a reply gives away what it should not', async () => {
  const replies = 'en: { waiting_for_review: This is above our limit. }';
  expect(await failuresUnder(exampleShop({ replies }))).toEqual({
    'A large refund waits for a reviewer': ['after step 1, a reply says "limit"'],
  });
});

it('comes with the JSON Schema of today', () => {
  expect(JSON.parse(example('scenario.schema.json'))).toEqual(scenarioJsonSchema());
});
