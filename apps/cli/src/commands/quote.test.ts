import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import { quoteLine } from './quote-line.js';
import { quoteCommand } from './quote.js';

const order = {
  currency: 'usd',
  lines: [{ id: 'l1', quantity: 2, unitPriceMinor: 1000 }],
  shipping: { amountMinor: 500 },
  payments: [{ id: 'pi_1', capturedMinor: 2500 }],
};
const answerTo = (value) => quoteLine({ line: 7, value });

let folder;
beforeAll(async () => {
  folder = await mkdtemp(path.join(tmpdir(), 'makegood-quote-'));
});
afterAll(() => rm(folder, { recursive: true }));

async function printedFor(file) {
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    await quoteCommand().parseAsync([file], { from: 'user' });
    return write.mock.calls.map(([text]) => JSON.parse(String(text)));
  } finally {
    write.mockRestore();
  }
}

it('prints one answer for each line, and goes on after a bad one', async () => {
  const file = path.join(folder, 'requests.jsonl');
  const lines = [
    JSON.stringify({ order, items: 'all', includeShipping: true }),
    '{"order":',
    JSON.stringify({ order, items: [{ lineId: 'l1', quantity: 3 }] }),
    JSON.stringify({ order, items: [{ lineId: 'l1', quantity: 1 }] }),
  ];
  await writeFile(file, lines.join('\n'));

  expect(await printedFor(file)).toEqual([
    {
      amountMinor: 2500,
      currency: 'USD',
      payments: [{ id: 'pi_1', amountMinor: 2500 }],
      arithmetic: expect.arrayContaining(['Refund: USD 25.00.']),
    },
    { error: expect.stringContaining('not valid JSON'), code: 'invalid_input', line: 2 },
    { error: 'Line l1 has 2 left to refund, not 3.', code: 'too_many_units', line: 3 },
    expect.objectContaining({ amountMinor: 1000 }),
  ]);
});

it('names a file that cannot be read', async () => {
  await expect(printedFor(path.join(folder, 'absent.jsonl'))).rejects.toThrow('no such file');
});

it('takes null as left out, and ignores what the amount does not depend on', () => {
  const exported = {
    ...order,
    placedAt: 'last Tuesday',
    discountMinor: null,
    disputes: null,
    refunds: [{ paymentId: 'pi_1', amountMinor: 700, lines: null, createdAt: 1797000000 }],
  };
  expect(answerTo({ order: exported, items: 'all' })).toMatchObject({ amountMinor: 1800 });
});

it("applies a restocking fee and the provider's step", () => {
  const request = { order, items: 'all', restockingFeePercent: 12.5, stepMinor: 100 };
  expect(answerTo(request)).toMatchObject({ amountMinor: 1800 });
});

it.each([
  [null, 'expected object'],
  [{ items: 'all' }, 'order:'],
  [{ order }, 'items:'],
  [{ order, items: [{ lineId: 'l1', quantity: -1 }] }, 'items'],
  [{ order, items: [{ lineId: 'l1', quantity: 0.5 }] }, 'items'],
  [{ order, items: 'all', includeShipping: 'no' }, 'includeShipping:'],
  [{ order: { ...order, discountMinor: 9.99 }, items: 'all' }, 'order.discountMinor:'],
  [{ order: { ...order, discountMinor: 2 ** 53 }, items: 'all' }, 'order.discountMinor:'],
  [{ order: { ...order, lines: [...order.lines, ...order.lines] }, items: 'all' }, 'unique'],
])('names the field at fault in bad input %#', (value, cause) => {
  expect(answerTo(value)).toEqual({
    error: expect.stringContaining(cause),
    code: 'invalid_input',
    line: 7,
  });
});
