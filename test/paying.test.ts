import { createHmac } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { anOrder, eventually, sharedStack, type TestOrder } from './support/index.js';
import { aMixedOrder, payingOn } from './support/paying.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const { ask, approve, paidOut, expectTold, expectEvent } = payingOn(stack);

async function refunded(order: TestOrder, item?: string) {
  const asked = await ask(order, item);
  await api.waitForState(asked.caseId, 'refunded');
  return asked;
}

async function expectNothingToPay({ caseId }: { caseId: string }) {
  await statesAtRest([caseId]);
  expect((await api.getCase(caseId)).decision).toMatchObject({ amountMinor: 0 });
}

function statesAtRest(caseIds: string[]) {
  return eventually(async () => {
    const states = await Promise.all(caseIds.map(async (id) => (await api.getCase(id)).state));
    return states.every((state) => !['received', 'refunding'].includes(state)) && states;
  });
}

function paidWith(order: TestOrder, ...amounts: number[]): TestOrder {
  const payments = amounts.map((capturedMinor, index) => ({
    id: `pi_${order.id}_${index}`,
    capturedMinor,
  }));
  return { ...order, payments };
}

describe('rival requests', () => {
  it.concurrent('for 30 each from a payment of 50 are not both paid', async () => {
    const lines = aMixedOrder().lines.map((line) => ({ ...line, unitPriceMinor: 3000 }));
    const order = await sandbox.addOrder(paidWith(aMixedOrder({ lines }), 5000));

    const cases = await Promise.all([ask(order, 'mug'), ask(order, 'lamp')]);

    const states = await statesAtRest(cases.map(({ caseId }) => caseId));
    expect(states.toSorted()).toEqual(['awaiting_review', 'refunded']);
    expect(await paidOut(order)).toEqual([3000]);
  });

  it.concurrent('for one item make one refund, and the others are told of it', async () => {
    const order = await sandbox.addOrder(aMixedOrder());

    const cases = await Promise.all([ask(order), ask(order), ask(order)]);

    const states = await statesAtRest(cases.map(({ caseId }) => caseId));
    expect(states.toSorted()).toEqual(['denied', 'denied', 'refunded']);
    for (const { ticket } of cases) await expectTold(ticket, '$30.00');
    expect(await paidOut(order)).toEqual([3000]);
  });

  it.concurrent('for an item that is refunded get its refund id', async () => {
    const { order } = await refunded(await sandbox.addOrder(aMixedOrder()));

    const { ticket } = await ask(order);

    const [refund] = await sandbox.refunds(order.id);
    await expectTold(ticket, `already has a refund of $30.00, with the refund ID ${refund!.id}`);
    expect(await paidOut(order)).toEqual([3000]);
  });
});

describe("the provider's webhook", () => {
  function post(event: object, { secret = stack.connection.webhookSecrets.stripe, age = 0 } = {}) {
    const rawBody = JSON.stringify(event);
    const time = Math.floor(Date.now() / 1000) - age;
    const signature = createHmac('sha256', secret).update(`${time}.${rawBody}`).digest('hex');
    const headers = { 'stripe-signature': `t=${time},v1=${signature}` };
    return api.request('POST', '/v1/webhooks/demo/stripe', { as: 'nobody', rawBody, headers });
  }

  it.concurrent('needs a fresh signature', async () => {
    const event = { type: 'customer.created' };
    const answers = [
      post(event),
      post(event, { secret: 'whsec_other' }),
      post(event, { age: 600 }),
    ];
    expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([200, 401, 401]);
  });

  it.concurrent('changes nothing when it comes again, or says what is not so', async () => {
    const order = await sandbox.addOrder(aMixedOrder());
    const mug = await refunded(order, 'mug');
    await refunded(order, 'lamp');
    const [{ id, paymentId }] = await sandbox.refunds(order.id);
    const callsBefore = (await sandbox.calls(order.id)).length;

    await sandbox.call('POST', `/refunds/${id}/webhook`, {});
    const object = { id, object: 'refund', status: 'failed', payment_intent: paymentId };
    await post({ type: 'refund.failed', data: { object } });

    await eventually(async () => (await sandbox.calls(order.id)).length >= callsBefore + 2);
    const rug = await ask(order, 'rug');
    await approve(rug.caseId);
    await api.waitForState(rug.caseId, 'refunded');
    expect(await paidOut(order)).toEqual([3000, 4000, 20_000]);
    expect((await api.getCase(mug.caseId)).state).toBe('refunded');
    expect(await sandbox.replies(mug.ticket.ticketId)).toHaveLength(1);
  });

  it.concurrent('of a later failure reopens the case, and the money is owed again', async () => {
    const { order, ticket, caseId } = await refunded(await sandbox.addOrder(aMixedOrder()), 'lamp');

    await sandbox.failRefund((await sandbox.refunds(order.id))[0]!.id);

    const { refunds } = await api.waitForState(caseId, 'escalated');
    expect(refunds).toMatchObject([{ status: 'failed', amountMinor: 4000, paidMinor: 0 }]);
    await expectTold(ticket, 'the refund of $40.00');
    expect(await sandbox.sends(order.id)).toHaveLength(1);
    const again = await ask(order, 'lamp');
    expect(await approve(again.caseId)).toMatchObject({ amountMinor: 4000 });
    await api.waitForState(again.caseId, 'refunded');
    expect(await paidOut(order)).toEqual([4000]);
  });
});

describe('while a case waits for its reviewer', () => {
  async function waiting() {
    const asked = await ask(await sandbox.addOrder(aMixedOrder()), 'rug');
    await api.pendingApproval(asked.caseId);
    return asked;
  }

  it.concurrent.each([true, false])('a chargeback stops it (webhook: %s)', async (webhook) => {
    const { order, ticket, caseId } = await waiting();
    await sandbox.call('POST', '/disputes', { orderId: order.id, amountMinor: 500, webhook });

    await approve(caseId);

    await api.waitForState(caseId, 'denied');
    await expectTold(ticket, 'dispute');
    expect(await sandbox.sends(order.id)).toEqual([]);
  });

  it.concurrent.each([true, false])(
    'a refund by hand voids the approval (webhook: %s)',
    async (webhook) => {
      const { order, caseId } = await waiting();
      await sandbox.call('POST', '/refunds', { orderId: order.id, amountMinor: 9000, webhook });

      const first = await approve(caseId);

      await eventually(async () => (await api.pendingApproval(caseId)).id !== first.id);
      expect(await sandbox.sends(order.id)).toEqual([]);
      expect(await approve(caseId)).toMatchObject({ amountMinor: 18_000 });
      await api.waitForState(caseId, 'refunded');
      expect(await paidOut(order)).toEqual([9000, 18_000]);
    },
  );
});

describe('what happens outside Makegood', () => {
  it.concurrent('is found before paying, though no webhook told of it', async () => {
    const order = await sandbox.addOrder(aMixedOrder());
    await sandbox.call('POST', '/refunds', {
      orderId: order.id,
      amountMinor: 3000,
      webhook: false,
    });

    const { caseId } = await ask(order);

    await api.waitForState(caseId, 'awaiting_review');
    expect(await paidOut(order)).toEqual([3000]);
  });

  it.concurrent("reaches the customer's history, and three refunds mean a review", async () => {
    const { customer } = anOrder();
    const another = () => sandbox.addOrder(anOrder({ customer }));
    for (let made = 0; made < 3; made += 1) await sandbox.refundByHand((await another()).id, 500);
    await sandbox.openDispute((await another()).id, 700);

    // A question is judged like a request, and leaves no entry of its own.
    const order = await another();
    await eventually(async () => {
      const { caseId } = await ask(order, 'mug', {
        text: `Is order ${order.id} eligible for a refund?`,
      });
      const [{ data }] = await expectEvent(caseId, 'eligibility.judged');
      const kinds = data.history.map(({ kind }) => kind).sort();
      expect(kinds).toEqual(['dispute', 'outside_refund', 'outside_refund', 'outside_refund']);
    });

    await api.waitForState((await ask(order)).caseId, 'awaiting_review');
    expect(await paidOut(order)).toEqual([]);
  });
});

describe('an order with two payments', () => {
  const splitOrder = () => sandbox.addOrder(paidWith(aMixedOrder(), 18_000, 9000));

  it.concurrent('gets one refund on each, in proportion', async () => {
    const { order } = await refunded(await splitOrder());

    const refunds = await sandbox.refunds(order.id);
    expect(Object.fromEntries(refunds.map((one) => [one.paymentId, one.amountMinor]))).toEqual({
      [order.payments[0]!.id]: 2000,
      [order.payments[1]!.id]: 1000,
    });
  });

  it.concurrent('is honest when one refuses, and never pays the other twice', async () => {
    const order = await splitOrder();
    const paymentId = order.payments[1]!.id;
    await sandbox.call('POST', '/faults', { orderId: order.id, paymentId, fault: 'refuse' });

    const { ticket, caseId } = await ask(order);

    const { refunds } = await api.waitForState(caseId, 'escalated');
    expect(refunds).toMatchObject([{ status: 'partly_paid', amountMinor: 3000, paidMinor: 2000 }]);
    await expectTold(ticket, 'The other $10.00 has not been paid');
    await expectNothingToPay(await ask(order));
    expect(await paidOut(order)).toEqual([2000]);
  });

  it.concurrent('resends only the leg that is in doubt', async () => {
    const order = await splitOrder();
    const fault = { orderId: order.id, paymentId: order.payments[1]!.id };
    await sandbox.call('POST', '/faults', { ...fault, fault: 'fail_before_paying' });

    await refunded(order);

    expect(await paidOut(order)).toEqual([2000, 1000]);
    expect(await sandbox.sends(order.id)).toHaveLength(3);
  });
});

describe('a duplicate charge', () => {
  const claim = (order: TestOrder) =>
    ask(order, '', {
      text: `I was charged twice for order ${order.id}. Please refund the extra charge.`,
    });

  it.concurrent('goes back from the extra payment, once, and takes no item', async () => {
    const order = await sandbox.addOrder(paidWith(anOrder(), 2500, 2500));

    const { caseId } = await claim(order);
    await approve(caseId);

    await api.waitForState(caseId, 'refunded');
    await expectNothingToPay(await claim(order));
    expect(await sandbox.refunds(order.id)).toMatchObject([
      { paymentId: order.payments[1]!.id, amountMinor: 2500, metadata: { makegood_lines_0: '[]' } },
    ]);
  });

  it.concurrent('that the provider does not have is not paid', async () => {
    const order = paidWith(anOrder(), 2500, 2500);
    await sandbox.addOrder({ ...order, provider: { payments: [order.payments[0]] } });

    await expectNothingToPay(await claim(order));

    expect(await sandbox.sends(order.id)).toEqual([]);
  });
});

it.concurrent.each([
  ['JPY', 3000, '¥3,000'],
  ['ISK', 3000, '3,000'],
  ['KWD', 3000, '3.000'],
])('an order in %s is refunded in its own units', async (currency, amountMinor, words) => {
  const { order, ticket } = await refunded(await sandbox.addOrder(aMixedOrder({ currency })));

  expect(await sandbox.refunds(order.id)).toMatchObject([{ amountMinor, currency }]);
  await expectTold(ticket, words);
});
