import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, it } from '@jest/globals';
import { anOrder, aTicket, daysAgo, runCli, sharedStack } from './support/index.js';

const stack = sharedStack();
const folder = mkdtempSync(path.join(tmpdir(), 'makegood-import-'));
afterAll(() => rmSync(folder, { recursive: true }));

function fileOf(name, lines) {
  const file = path.join(folder, name);
  writeFileSync(file, lines.join('\r\n'));
  return file;
}

function runOnOutlet(args, url = stack.connection.url) {
  const token = stack.connection.otherShops.outlet.tokens.admin;
  return runCli([...args, '--url', url], { MAKEGOOD_TOKEN: token });
}

/** Passes requests on to the stack, except the batches for which `statusFor` gives a status. */
async function throughProxy(statusFor, args) {
  const taken = [];
  let batches = 0;
  async function pass(request, response) {
    const body = request.method === 'POST' ? JSON.parse(await text(request)) : undefined;
    const status = body && statusFor((batches += 1));
    if (status) return void response.writeHead(status).end();
    const answer = await stack.outlet.request(request.method, request.url, { body });
    if (body && answer.status === 200) taken.push(body);
    response.writeHead(answer.status).end(JSON.stringify(answer.body));
  }
  const proxy = createServer((request, response) => void pass(request, response));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  try {
    return { ...(await runOnOutlet(args, `http://127.0.0.1:${proxy.address().port}`)), taken };
  } finally {
    proxy.close();
  }
}

describe('makegood import', () => {
  it('imports and repeats, and neither pays nor replies', async () => {
    const order = await stack.sandbox.addOrder(anOrder());
    const ticketId = `past-${order.id}`;
    const files = [
      fileOf('tickets.csv', [
        'Ticket ID;Created at;Text;Outcome;Amount',
        `${ticketId};${daysAgo(1)};My mug from ${order.id} arrived broken, please refund it;yes;US$ 25,00`,
        `${ticketId}-2;someday;My mug from ${order.id} arrived broken, please refund it;no;`,
      ]),
      fileOf('orders.jsonl', [JSON.stringify(order)]),
      fileOf('refunds.csv', [
        'order_id,refunded_at,amount,currency',
        `${order.id},${daysAgo(0)},25,USD`,
      ]),
    ];

    const first = await throughProxy(() => undefined, ['import', ...files]);
    expect(first.stdout).toContain('Imported 1 order, 1 ticket, 1 refund, 1 outcome.');
    expect(first.stdout).toContain("The shop's history holds");
    expect(first.stderr).toContain('tickets.csv, line 3: Created at "someday" is not a date');
    expect(first.code).toBe(1);
    expect(first.taken[0]).toMatchObject({
      tickets: [{ ticketId, orderId: order.id, reason: 'damaged' }],
      outcomes: [{ ticketId, verdict: 'approved', amountMinor: 2500 }],
    });
    expect(JSON.stringify(first.taken)).not.toContain('mug');

    const again = await throughProxy(() => undefined, ['import', '--json', ...files]);
    expect(again.taken).toEqual(first.taken);
    expect(JSON.parse(again.stdout)).toMatchObject({
      imported: { orders: 1, tickets: 1, refunds: 1, outcomes: 1 },
      badRows: 1,
    });

    expect(await stack.sandbox.calls(order.id)).toEqual([]);
    expect(await stack.sandbox.refunds(order.id)).toEqual([]);
    expect(await stack.sandbox.call('GET', `/replies?ticketId=${ticketId}`)).toEqual({
      replies: [],
    });
  });

  it("seeds a customer's history for their next request", async () => {
    const order = await stack.sandbox.addOrder(anOrder());
    const email = order.customer.email.toUpperCase();
    const earlier = [1, 2, 3].map((number) => `${order.id}-${number}`);
    const files = [
      fileOf('earlier-orders.csv', [
        'Order;Email;Order date;Qty;Price',
        ...earlier.map((id) => `${id};${email};${daysAgo(12)};1;US$ 9,50`),
      ]),
      fileOf('earlier-refunds.csv', [
        'Order;Refund date;Amount',
        ...earlier.map((id) => `${id};${daysAgo(10)};US$ 9,50`),
      ]),
    ];
    expect(await runOnOutlet(['import', ...files])).toMatchObject({ code: 0 });

    const caseId = await stack.outlet.sendTicket(aTicket(order));
    const [decided] = await stack.outlet.waitForEvents(caseId, 'refund.decided');
    expect(decided.history).toMatchObject(earlier.map(() => ({ amountMinor: 950 })));
    expect(decided.decision.rules).toContainEqual(
      expect.objectContaining({ id: 'frequent_refunds', verdict: 'review' }),
    );
  });

  it('outlasts a 503, and resumes where it was stopped', async () => {
    const orderId = `ORD${randomInt(10 ** 11, 10 ** 12)}`;
    const rows = Array.from({ length: 2100 }, (_, at) => `r${at},${orderId},2024-03-15,1,USD`);
    const file = fileOf('many.csv', ['refund_id,order_id,refunded_at,amount,currency', ...rows]);

    const stopped = await throughProxy((batch) => ({ 1: 503, 3: 403 })[batch], ['import', file]);
    expect(stopped.code).toBe(1);
    expect(stopped.stderr).toMatch(/503.*Trying again/);
    expect(stopped.stderr).toContain('The same command resumes the import.');
    expect(stopped.taken).toMatchObject([{ progress: { records: 2000, finished: false } }]);

    const resumed = await throughProxy(() => undefined, ['import', file]);
    expect(resumed.code).toBe(0);
    expect(resumed.stderr).toContain('after 2,000 records');
    expect(resumed.stdout).toContain('refunds whose order is missing');
    expect(resumed.taken).toMatchObject([{ progress: { records: 2100, finished: true } }]);
    expect(resumed.taken[0].refunds.map(({ id }) => id)).toEqual(
      rows.slice(2000).map((row) => row.split(',')[0]),
    );
  });

  it('prints the history, and clears nothing without --yes', async () => {
    const [shown, cleared] = await Promise.all([
      runOnOutlet(['history']),
      runOnOutlet(['history', 'clear']),
    ]);
    expect(shown).toMatchObject({ code: 0, stdout: expect.stringContaining('history holds') });
    expect(cleared).toMatchObject({ code: 1, stderr: expect.stringContaining('give --yes') });
  });
});
