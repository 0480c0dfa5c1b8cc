import { expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { withRule } from './with-rule.js';

const proposed = { id: 'lost', when: 'reason == "not_received"', because: 'Staff: mostly no.' };
const added = { ...proposed, verdict: 'review' };
const earlier = { id: 'big', when: 'amount > 50', verdict: 'deny' };
const settings = '# Ours\nlimits:\n  USD: { automaticUpTo: 100.00 } # agreed\nwaitFor: [chat]';
const block = '- id: big\n  when: amount > 50\n  verdict: deny # strict';
const indented = block.replace(/^/gm, '    ');

const inBlocks: [string, string, object[]][] = [
  ['no rules and no last line end', settings, []],
  ['a closing comment', `${settings}\n# The end\n`, []],
  ['a document end marker', `${settings}\n...\n`, []],
  ['rules last', `${settings}\nrules:\n${indented}`, [earlier]],
  ['rules first, unindented', `rules:\n${block}\n\n${settings}\n`, [earlier]],
  ['a comment after its rules', `rules:\n${indented}\n    # More soon\n\n${settings}\n`, [earlier]],
];

it.each([
  ...inBlocks,
  ['empty rules', `${settings}\nrules:\n`, []],
  ['an empty list', `${settings}\nrules: []\n`, []],
  ['a list on one line', `${settings}\nrules: [${JSON.stringify(earlier)}]\n`, [earlier]],
])('adds a rule to a policy with %s, and keeps its comments', (_name, before, rules) => {
  const { policy, line } = withRule(before, proposed);
  expect(parse(policy)).toEqual({ ...parse(before), rules: [...rules, added] });
  expect(policy.match(/#.*/g)).toEqual(before.match(/#.*/g));
  expect(policy).toContain('100.00');
  expect(
    policy
      .split('\n')
      .slice(line - 1, line + 1)
      .join(),
  ).toContain('id: lost');
});

it.each(inBlocks)('changes no other line of a policy with %s', (_name, before) => {
  const lines = withRule(before, proposed).policy.split('\n');
  expect(lines).toEqual(expect.arrayContaining(before.split('\n')));
});

it('adds a condition once', () => {
  const once = withRule(settings, proposed);
  expect(withRule(once.policy, proposed)).toEqual(once);
});

it('takes another id when that one is used', () => {
  const { policy } = withRule(`rules:\n${block}\n`, { ...proposed, id: 'big' });
  expect(parse(policy)).toEqual({ rules: [earlier, { ...added, id: 'big_2' }] });
});

it.each([
  ['limits: [', 'not valid YAML'],
  ['', 'not valid YAML'],
  ['rules: none', 'not a list'],
])('says why it cannot add to %j', (policy, cause) => {
  expect(() => withRule(policy, proposed)).toThrow(cause);
});
