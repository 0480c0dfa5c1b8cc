import { describe, expect, it } from '@jest/globals';
import { builtIns } from '@makegood/publication';
import { compareContents } from './comparison.js';
import { draftedContent, withConfiguredChanges } from './content.js';
import { checkPolicy } from './policy-text.js';

const policyOf = (days: number | string) => `window:\n  days: ${days}\nlimits: {}\n`;
const prompts = { classify: 'Sort it.', frame: 'Frame it.', investigate: 'Look.' };
const inForce = {
  policy: policyOf(30),
  replies: '',
  model: 'small',
  templates: {},
  prompts,
  knowledge: [],
};
const drafted = (draft: object) => draftedContent({}, inForce, { note: 'Why', ...draft });

describe('a draft', () => {
  it('keeps what it does not name', () => {
    expect(drafted({ model: null, prompts: { frame: 'Be kind.' } })).toEqual({
      ...inForce,
      model: null,
      prompts: { ...prompts, frame: 'Be kind.' },
    });
    expect(drafted({ refreshBuiltIns: true })).toEqual({ ...inForce, ...builtIns });
  });

  const failing =
    'examples: [{ name: Late, given: { currency: USD, price: 10, daysSinceDelivery: 9 }, expect: { verdict: deny } }]';
  it.each([
    [{ policy: policyOf('soon') }, /^policy:2: window.days/],
    [{ policy: policyOf(30) + failing }, /example "Late": the verdict is review, not deny/],
    [{ replies: 'en:\n  refunded: Done.' }, /^replies:2: .*must contain \{amount\}/],
    [{ model: 'large' }, /no model.url/],
  ])('is refused for %j', (draft, message) => {
    expect(() => drafted(draft)).toThrow(message);
  });
});

it('takes from the configuration only the parts that changed there', () => {
  const before = { ...inForce, policy: policyOf(14) };
  expect(
    withConfiguredChanges(inForce, { before, now: { ...before, ...builtIns } }),
  ).toBeUndefined();
  expect(withConfiguredChanges(inForce, { before, now: inForce })).toBeUndefined();
  expect(withConfiguredChanges(inForce, { before, now: { ...before, model: 'large' } })).toEqual({
    ...inForce,
    model: 'large',
  });
});

it('lists each mistake of a policy with its line', () => {
  expect(checkPolicy(`${policyOf('soon')}colour: red\n`).mistakes).toEqual([
    { line: 2, message: expect.stringMatching(/^window.days: /) },
    { line: 4, message: expect.stringContaining('colour') },
  ]);
});

it('compares only the parts that differ, also when all of a long file does', () => {
  expect(compareContents(inForce, { ...inForce, policy: policyOf(14), model: null })).toEqual([
    {
      part: 'policy',
      lines: ['@@ -1,3 +1,3 @@', ' window:', '-  days: 30', '+  days: 14', ' limits: {}'],
    },
    { part: 'model', lines: ['@@ -1,1 +1,0 @@', '-small'] },
  ]);
  const [from, to] = ['a\n', 'b\n'].map((line) => ({ ...inForce, replies: line.repeat(3000) }));
  expect(compareContents(from!, to!)[0]!.lines).toHaveLength(6000);
});
