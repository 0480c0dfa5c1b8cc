import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { yardstickCommand } from '../commands/yardstick.js';
import { convertOrder } from './convert-order.js';
import { deriveRequests } from './derive-requests.js';

const item = (name, item_id, price, options = {}) => ({ name, item_id, price, options });
const paid = (amount) => [{ transaction_type: 'payment' as const, amount }];
const task = (id, instruction, refunds) => ({
  id,
  instruction,
  expectedRefunds: Object.entries(refunds).map(([orderId, amountCents]) => ({
    orderId,
    amountCents,
  })),
});

const orders = {
  '#W0000001': {
    items: [
      item('Scarf', '11', 19.99, { color: 'red' }),
      item('Scarf', '12', 21.1, { color: 'grey' }),
      item('Candle', '13', 4.35),
      item('Candle', '13', 4.35),
    ],
    payment_history: paid(49.79),
  },
  '#W0000002': {
    items: [item('Vase', '21', 30), item('Rug', '22', 70)],
    payment_history: paid(100),
  },
};
const right = task('right', 'Cancel order #W0000002. Return #W0000001: red scarf; candle;', {
  '#W0000001': 2434,
  '#W0000002': 10_000,
});
const asks = task('asks', 'You want to return your scarf.', { '#W0000001': 2110 });

let folder;
beforeEach(async () => {
  folder = await mkdtemp(path.join(tmpdir(), 'makegood-yardstick-'));
  await save('orders.json', orders);
});
afterEach(() => rm(folder, { recursive: true }));

const save = (file, value) => writeFile(path.join(folder, file), JSON.stringify(value));

async function run(...options) {
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  const failure = await yardstickCommand()
    .parseAsync([folder, ...options], { from: 'user' })
    .then(
      () => null,
      (error) => error.message,
    );
  const printed = write.mock.calls.map(([text]) => String(text)).join('');
  write.mockRestore();
  return { printed, failure };
}

describe('makegood yardstick', () => {
  it('counts every task, by file and in all', async () => {
    await save('tasks-a.json', [right, asks]);
    await save('tasks-b.json', [right]);

    const { printed, failure } = await run();

    expect(failure).toBeNull();
    expect(printed).toMatch(/tasks-a.json +2 +1 \(50.0%\) +1 \(50.0%\) +0 \(0.0%\)/);
    expect(printed).toMatch(/All +3 +2 \(66.7%\) +1 \(33.3%\) +0 \(0.0%\)/);
    expect(printed).toContain('not a tau-bench score');
  });

  it('fails on a wrong amount, even where it asks about another order', async () => {
    const instruction = 'Return the scarf in #W0000001. Return the vase in #W0000002.';
    await save('tasks-a.json', [
      right,
      task('wrong', instruction, { '#W0000001': 1999, '#W0000002': 7000 }),
    ]);

    const { printed, failure } = await run('--json', '--list');

    expect(failure).toBe('A wrong amount in 1 of 2 tasks.');
    expect(JSON.parse(printed)).toMatchObject({
      all: { tasks: 2, wrong: { count: 1, share: 0.5 } },
      listed: [
        {
          id: 'wrong',
          requests: [{ amountMinor: null }, { amountMinor: 3000, expectedMinor: 7000 }],
        },
      ],
    });
  });

  it('counts money for an order that should get none as wrong', async () => {
    await save('tasks-a.json', [{ ...right, expectedRefunds: right.expectedRefunds.slice(0, 1) }]);
    expect((await run('--list')).printed).toContain('#W0000002: USD 100.00, expected USD 0.00');
  });

  it('keeps control characters off the terminal', async () => {
    await save('tasks-a.json', [{ ...asks, instruction: 'Return \u001b[2J something' }]);
    expect((await run('--list')).printed).toContain('Return \uFFFD[2J something');
  });

  it.each([
    [undefined, 'it holds no tasks-*.json'],
    ['[{', 'tasks-a.json: it is not valid JSON'],
    ['[]', 'it holds no task'],
    [JSON.stringify([{ ...asks, instruction: 7 }]), '[0].instruction'],
    [JSON.stringify([task('t', '', { '#W9': 1 })]), 'task t is about #W9, which orders.json lacks'],
  ])('names what is wrong with %s', async (content, cause) => {
    if (content !== undefined) await writeFile(path.join(folder, 'tasks-a.json'), content);
    expect(await run()).toEqual({ printed: '', failure: expect.stringContaining(cause) });
  });
});

describe('deriving requests', () => {
  it('gives each named order its own statements, and those that name none', () => {
    const instruction =
      'You are calm. Return #W0000001: scarf; candle; Cancel your order W0000002.';
    expect(deriveRequests(instruction, [])).toEqual([
      { orderId: '#W0000001', text: 'I am calm. Return #W0000001: scarf; candle;' },
      { orderId: '#W0000002', text: 'I am calm. Cancel my order W0000002.' },
    ]);
  });

  it('gives the whole instruction to an expected order that it does not name', () => {
    expect(deriveRequests('You ask where #W0000001 is. Return the rug.', ['#W0000002'])).toEqual([
      { orderId: '#W0000002', text: 'I ask where #W0000001 is. Return the rug.' },
    ]);
  });
});

it('converts repeated items to a quantity, and options to a part of the name', () => {
  expect(convertOrder(orders['#W0000001'])).toMatchObject({
    lines: [
      { name: 'Scarf (red)', quantity: 1, unitPriceMinor: 1999 },
      { name: 'Scarf (grey)', quantity: 1, unitPriceMinor: 2110 },
      { name: 'Candle', quantity: 2, unitPriceMinor: 435 },
    ],
    payments: [{ capturedMinor: 4979 }],
  });
});
