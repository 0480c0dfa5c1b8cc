import { randomUUID } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { anOrder, aTicket, bodyOf, eventually, sharedStack } from './support/index.js';
import type { TestOrder } from './support/fixtures.js';
import { payingOn } from './support/paying.js';
import { signedInPerson } from './support/people.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const { makegood } = payingOn(stack);
const route = '/v1/reports/month-end';

type Row = Record<string, string>;
const rowsIn = (file: string): Row[] => parse<Row>(file, { columns: true, bom: true });
const minor = (decimal = '') => Number(decimal.replace('.', ''));
const total = (amounts: number[]) => amounts.reduce((a, b) => a + b, 0);

// No month ends in this zone while the tests run, even on the night that one ends in UTC.
const timeZone = new Date().getUTCDate() > 15 ? 'Etc/GMT+12' : 'Etc/GMT-12';
const month = new Date().toISOString().slice(0, 7);

async function rowsOf(order: TestOrder): Promise<Row[]> {
  const path = `${route}?${new URLSearchParams({ month, timeZone }).toString()}`;
  const file = await bodyOf(api.request<string>('GET', path, { as: 'auditor' }));
  return rowsIn(file).filter((row) => row.order === order.id);
}

/** Waits until the file's refunds, less its reversals, are those that the provider has paid. */
function agreedRows(order: TestOrder, count: number): Promise<Row[]> {
  return eventually(async () => {
    const [rows, record] = await Promise.all([rowsOf(order), sandbox.refunds(order.id)]);
    expect(rows).toHaveLength(count);
    for (const { id, paymentId, amountMinor, currency, status } of record) {
      const own = rows.filter((row) => row.provider_refund === id);
      const moved = own.filter(({ type }) => type === 'refund' || type === 'reversal');
      expect(own[0]).toMatchObject({ payment: paymentId, currency: currency.toUpperCase() });
      expect(total(moved.map((row) => minor(row.amount)))).toBe(
        status === 'succeeded' ? amountMinor : 0,
      );
    }
    expect(new Set(rows.map((row) => row.provider_refund)).size).toBe(record.length);
    // The provider's answer may reach the trail before the decision or the approval does.
    expect(rows.filter(({ tax, approver }) => !tax || approver === 'unknown')).toEqual([]);
    return rows.toSorted((one, other) => one.payment!.localeCompare(other.payment!));
  });
}

function taxedOrder(changes: Partial<TestOrder> = {}): TestOrder {
  const mug = {
    id: 'l1',
    name: 'Stoneware mug',
    quantity: 1,
    unitPriceMinor: 5000,
    taxMinor: 1000,
  };
  return anOrder({ priceMinor: 6000, lines: [mug], ...changes });
}

it('has a row for each payment, and reverses the one that fails', async () => {
  const order = taxedOrder({ shipping: { amountMinor: 500, taxMinor: 101 } });
  order.payments = [
    { id: `pi_${order.id}_a`, method: 'card', capturedMinor: 4601 },
    { id: `pi_${order.id}_b`, method: 'wallet', capturedMinor: 2000 },
  ];
  await api.waitForState(await api.sendTicket(aTicket(await sandbox.addOrder(order))), 'refunded');
  const paid = await agreedRows(order, 2);
  expect(paid).toMatchObject([
    { type: 'refund', amount: '46.01', net: '38.34', tax: '7.67', approver: 'automatic' },
    { type: 'refund', amount: '20.00', net: '16.66', tax: '3.34', approver: 'automatic' },
  ]);

  await sandbox.failRefund(paid[1]!.provider_refund!);
  expect(await agreedRows(order, 4)).toMatchObject([
    ...paid,
    { type: 'reversal', amount: '-20.00', tax: '-3.34' },
    { type: 'failed', amount: '20.00' },
  ]);
});

it("lists a reviewer's reduced refund as unpaid until the provider confirms it", async () => {
  const order = await sandbox.addOrder(
    taxedOrder({
      currency: 'JPY',
      payments: [{ id: `pi_${randomUUID()}`, capturedMinor: 22_000 }],
      taxIncluded: true,
      lines: [{ id: 'l1', name: 'Mug', quantity: 1, unitPriceMinor: 22_000, taxMinor: 2000 }],
    }),
  );
  await sandbox.addFault(order.id, 'pending');
  const { id } = await api.pendingApproval(await api.sendTicket(aTicket(order)));
  const reviewer = await signedInPerson(stack, { name: '=Sample Reviewer' });
  const review = { decision: 'approved', amountMinor: 3300, reason: 'Only the handle broke.' };
  await bodyOf(reviewer.request('POST', `/v1/approvals/${id}/decision`, review));

  const row = { amount: '3300', tax: '300', approver: "'=Sample Reviewer", notes: 'reduced' };
  const [pending] = await eventually(async () => {
    const rows = await rowsOf(order);
    expect(rows).toMatchObject([{ ...row, type: 'unpaid', status: 'pending' }]);
    return rows;
  });
  await sandbox.call('POST', `/refunds/${pending!.provider_refund}/succeed`, {});
  const rows = await agreedRows(order, 1);
  expect(rows).toMatchObject([{ ...row, type: 'refund', approver_id: reviewer.view.id }]);

  const { code, stdout, stderr } = await makegood('month-end', month, '--time-zone', timeZone);
  expect([code, stdout.slice(0, 6)]).toEqual([0, '\uFEFFtype,']);
  expect(stderr).toContain('not over');
  expect(rowsIn(stdout)).toEqual(expect.arrayContaining(rows));
});

it.each([
  ['month=2026-13', 'month: must be a month'],
  ['month=2999-01', 'has not begun'],
  ['timeZone=Mars/Olympus', 'timeZone: must be a time zone'],
])('refuses %s', async (query, detail) => {
  expect(await api.request('GET', `${route}?${query}`)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining(detail) },
  });
});
