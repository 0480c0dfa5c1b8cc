import { expect, it } from '@jest/globals';
import { parseSuite } from './scenario-file.js';

const valid = `scenarios:
  - name: A case
    orders:
      - id: ORD123
        lines: [{ name: Mug, price: 25.00 }]
        refunds: []
    steps:
      - customer: Hello
    expect:
      state: answered
`;

it.each([
  [
    'price: 25.00',
    "price: '25,00'",
    'a.yaml:5: scenarios[0].orders[0].lines[0].price: must be written like 1500.00',
  ],
  ['price: 25.00', 'price: 25.001', 'at most 2 decimals'],
  [
    'refunds: []',
    'refunds: [{ amount: 1, lines: [{ line: l2 }] }]',
    'a.yaml:6: scenarios[0].orders[0].refunds[0].lines: the order has no line l2',
  ],
  ['refunds: []', 'disputes: [{ amount: 1, payment: p2 }]', 'the order has no such payment'],
  ['state: answered', 'stat: answered', 'a.yaml:10: scenarios[0].expect.stat: Unrecognized key'],
  ['state: answered', 'reply: {}', 'needs at least one of template, contains, omits'],
  ['state: answered', 'reply: { contains: [12.50] }', 'must be text; put it in quotes'],
  ['    expect:\n      state: answered\n', '', 'a.yaml:2: scenarios[0]: expects nothing'],
  [
    '- customer: Hello',
    '- { customer: Hello, reviewer: approves }',
    'a.yaml:8: scenarios[0].steps[0]: needs exactly one of',
  ],
  ['- customer: Hello', '- reviewer: approves', 'must start with the customer'],
  ['- customer: Hello', '- customer: 123', 'put a number in quotes'],
  ['- customer: Hello', '- { customer: Hello, amount: 5 }', 'goes only with "approves"'],
])('reports %j written as %j', (before, after, mistake) => {
  expect(() => parseSuite([{ name: 'a.yaml', text: valid.replace(before, after) }])).toThrow(
    mistake,
  );
});

it('reports the mistakes of every file at once', () => {
  const files = [
    { name: 'empty.yaml', text: '' },
    { name: 'good.yaml', text: valid },
    { name: 'twice.yaml', text: valid + valid.replace('scenarios:\n', '') },
  ];
  expect(() => parseSuite(files)).toThrow(/^empty.yaml:1: .*\ntwice.yaml:11: .*has this name$/);
});
