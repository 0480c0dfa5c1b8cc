import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { anOrder, aTicket, PrivateStack, stackTimeoutMs } from './support/index.js';

// To this shop, any wait is as long as days: facts are stale at once, and every deadline is near.
const second = 1 / 3600;
const waiting = { factsFreshSeconds: 0.001, confirmationHours: second, returnHours: second };
const stack = new PrivateStack({ settings: { waiting } });
const { api, sandbox } = stack;

beforeAll(() => stack.start(), stackTimeoutMs);
afterAll(() => stack.remove(), stackTimeoutMs);

async function beforeAReviewer() {
  const order = await sandbox.addOrder(anOrder({ priceMinor: 45_000 }));
  const caseId = await api.sendTicket(aTicket(order));
  return { order, caseId, approval: await api.pendingApproval(caseId) };
}

describe('an approval given when the facts are old', () => {
  it(
    'is signed after a new reading, and outlives a crash before it',
    async () => {
      const { order, caseId, approval } = await beforeAReviewer();
      await stack.kill('approval');
      await stack.healthy();

      await api.decide(approval.id, 'approved');

      await api.waitForState(caseId, 'refunded');
      expect(await api.waitForEvents(caseId, 'refund.authorised')).toMatchObject([
        { authorisation: { round: 2, approvers: ['demo-reviewer'] } },
      ]);
      expect(await sandbox.refunds(order.id)).toMatchObject([{ amountMinor: 45_000 }]);
    },
    stackTimeoutMs,
  );

  it('is void after a refund that only the provider knows of', async () => {
    const { order, caseId, approval } = await beforeAReviewer();
    await sandbox.call('POST', '/refunds', {
      orderId: order.id,
      amountMinor: 5000,
      webhook: false,
    });

    await api.decide(approval.id, 'approved');

    const again = await api.pendingApproval(caseId);
    expect(again).toMatchObject({ amountMinor: 40_000, reviews: [] });
    expect((await api.request('GET', `/v1/approvals/${approval.id}`)).body).toMatchObject({
      status: 'void',
    });
    await api.decide(again.id, 'approved');
    await api.waitForState(caseId, 'refunded');
    expect(await api.waitForEvents(caseId, 'refund.authorised')).toHaveLength(1);
    expect(await sandbox.refunds(order.id)).toMatchObject([
      { amountMinor: 5000 },
      { amountMinor: 40_000 },
    ]);
  });

  it('pays nothing during a dispute that has opened since', async () => {
    const { order, caseId, approval } = await beforeAReviewer();
    await sandbox.openDispute(order.id, 45_000);

    await api.decide(approval.id, 'approved');

    await api.waitForState(caseId, 'denied');
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });

  it("pays nothing once the order is someone else's", async () => {
    const { order, caseId, approval } = await beforeAReviewer();
    await sandbox.addOrder({ ...order, customer: anOrder().customer });

    await api.decide(approval.id, 'approved');

    await api.waitForState(caseId, 'escalated');
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });
});

describe('a deadline', () => {
  it('lets an unanswered confirmation lapse', async () => {
    const order = await sandbox.addOrder(anOrder());
    const caseId = await api.sendTicket(aTicket(order, { channel: 'chat' }));

    await api.waitForState(caseId, 'answered');

    expect(await api.waitForEvents(caseId, 'refund.expired')).toHaveLength(1);
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });

  it('hands a missing return to a person, and a late parcel still counts', async () => {
    const order = await sandbox.addOrder(anOrder());
    const text = `I have changed my mind about order ${order.id} and would like my money back.`;
    const caseId = await api.sendTicket(aTicket(order, { text }));
    await api.waitForState(caseId, 'escalated');
    expect(await sandbox.refunds(order.id)).toEqual([]);

    await api.signal(caseId, { correlationKey: `return:${order.id}`, payload: {} });

    await api.waitForState(caseId, 'refunded');
    expect(await sandbox.refunds(order.id)).toHaveLength(1);
  });
});

it('never pays a case from shadow mode, even when the customer asks again', async () => {
  const order = await sandbox.addOrder(anOrder());
  const ticket = aTicket(order);
  await api.setControls({ mode: 'shadow' });
  const caseId = await api.sendTicket(ticket);
  await api.waitForState(caseId, 'shadowed');
  await api.setControls({ mode: 'live' });

  await api.sendTicket({ ...ticket, messageId: 'second' });

  await api.waitForState(caseId, 'escalated');
  expect(await sandbox.refunds(order.id)).toEqual([]);
});
