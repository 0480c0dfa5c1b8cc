import { describe, expect, it } from '@jest/globals';
import { anOrder, aTicket, eventually, sharedStack, type TestOrder } from './support/index.js';

const { api, sandbox } = sharedStack();

/** Sends the ticket, and resolves once the provider holds the executor's call. */
async function heldAt(at: string, order: TestOrder) {
  const { id } = await sandbox.call<{ id: string }>('POST', '/pauses', { orderId: order.id, at });
  const ticket = aTicket(order);
  const caseId = await api.sendTicket(ticket);
  await eventually(
    async () => (await sandbox.call<{ reached: boolean }>('GET', `/pauses/${id}`)).reached,
  );
  return {
    caseId,
    write: (text: string) => api.sendTicket({ ...ticket, messageId: 'second', text }),
    release: () => sandbox.call('DELETE', `/pauses/${id}`),
  };
}

function refundUnannounced({ id }: TestOrder, amountMinor: number) {
  return sandbox.call('POST', '/refunds', { orderId: id, amountMinor, webhook: false });
}

async function amountsPaid({ id }: TestOrder) {
  return (await sandbox.refunds(id)).map(({ amountMinor }) => amountMinor);
}

describe('a signed refund', () => {
  it.concurrent('is returned when staff have just refunded by hand', async () => {
    const order = await sandbox.addOrder(anOrder({ priceMinor: 2500 }));
    await refundUnannounced(order, 1000);

    const caseId = await api.sendTicket(aTicket(order));

    expect(await api.pendingApproval(caseId)).toMatchObject({ amountMinor: 1500 });
    expect(await api.waitForEvents(caseId, 'refund.returned')).toMatchObject([
      { cause: 'facts_changed' },
    ]);
    expect(await amountsPaid(order)).toEqual([1000]);
  });

  it.concurrent('is denied when a dispute opens after its reservation', async () => {
    const order = await sandbox.addOrder(anOrder());
    const { caseId, release } = await heldAt('before_reading', order);

    await sandbox.call('POST', '/disputes', {
      orderId: order.id,
      amountMinor: 500,
      webhook: false,
    });
    await release();

    await api.waitForState(caseId, 'denied');
    expect(await amountsPaid(order)).toEqual([]);
  });

  it.concurrent('is cancelled when the customer withdraws before it is sent', async () => {
    const order = await sandbox.addOrder(anOrder());
    const { caseId, write, release } = await heldAt('before_reading', order);

    await write('Please cancel my refund request');
    await api.waitForState(caseId, 'answered');
    await release();

    // A rival can be paid only if the reservation is gone, and the first can then never be.
    await api.waitForState(await api.sendTicket(aTicket(order)), 'refunded');
    expect(await amountsPaid(order)).toEqual([2500]);
    expect(await api.getCase(caseId)).toMatchObject({ state: 'answered', refunds: [] });
  });

  it.concurrent('gives way to a correction that comes before it is sent', async () => {
    const order = await sandbox.addOrder(anOrder());
    const meant = await sandbox.addOrder(anOrder({ priceMinor: 3000, customer: order.customer }));
    const { caseId, write, release } = await heldAt('before_reading', order);

    await write(`Sorry, I meant order ${meant.id}.`);
    await api.waitForState(caseId, 'refunded');
    await release();

    expect([await amountsPaid(order), await amountsPaid(meant)]).toEqual([[], [3000]]);
  });

  it.concurrent('puts a correction that comes too late before a person', async () => {
    const order = await sandbox.addOrder(anOrder());
    const meant = await sandbox.addOrder(anOrder({ priceMinor: 3000, customer: order.customer }));
    const { caseId, write, release } = await heldAt('after_paying', order);

    await write(`Sorry, I meant order ${meant.id}.`);
    const { recommendation } = await api.pendingApproval(caseId);
    await release();

    expect(recommendation.rules.map(({ id }) => id)).toContain('earlier_refund_sent');
    expect([await amountsPaid(order), await amountsPaid(meant)]).toEqual([[2500], []]);
  });

  it.concurrent('goes to a person at its third return, rather than round again', async () => {
    const order = await sandbox.addOrder(anOrder({ priceMinor: 45_000 }));
    const caseId = await api.sendTicket(aTicket(order));

    for (let turn = 0; turn < 3; turn += 1) {
      const { id } = await api.pendingApproval(caseId);
      await refundUnannounced(order, 100);
      await api.decide(id, 'approved');
    }

    await api.waitForState(caseId, 'escalated');
    expect(await api.waitForEvents(caseId, 'refund.escalated')).toMatchObject([
      { cause: 'facts_keep_changing', round: 3 },
    ]);
    expect(await amountsPaid(order)).toEqual([100, 100, 100]);
  });
});

describe("a customer's history", () => {
  async function restingState(caseId: string) {
    return eventually(async () => {
      const { state } = await api.getCase(caseId);
      return ['refunded', 'awaiting_review'].includes(state) && state;
    });
  }

  async function ordersOfOneCustomer(prices: number[]) {
    const { customer } = anOrder();
    return Promise.all(
      prices.map((priceMinor) => sandbox.addOrder(anOrder({ customer, priceMinor }))),
    );
  }

  async function askFor(orders: TestOrder[]) {
    const caseIds = await Promise.all(orders.map((order) => api.sendTicket(aTicket(order))));
    return { caseIds, states: (await Promise.all(caseIds.map(restingState))).toSorted() };
  }

  it.concurrent('lets exactly three of six simultaneous tickets through', async () => {
    const orders = await ordersOfOneCustomer(Array(6).fill(2500));

    const { states } = await askFor(orders);

    expect(states).toEqual([...Array(3).fill('awaiting_review'), ...Array(3).fill('refunded')]);
    expect((await Promise.all(orders.map(amountsPaid))).flat()).toHaveLength(3);
  });

  it.concurrent('forgets a request that was rejected', async () => {
    const [small, ...costly] = await ordersOfOneCustomer([2500, 45_000, 45_000, 45_000]);
    const { caseIds } = await askFor(costly);
    const text = `Can order ${small!.id} be refunded?`;
    async function entriesCounted() {
      const asked = await api.sendTicket(aTicket(small!, { text }));
      const [judged] = await api.waitForEvents(asked, 'eligibility.judged');
      return (judged as { history: unknown[] }).history.length;
    }
    expect(await entriesCounted()).toBe(3);

    await api.decide((await api.pendingApproval(caseIds[0]!)).id, 'rejected');
    await eventually(async () => (await entriesCounted()) === 2);

    expect((await askFor([small!])).states).toEqual(['refunded']);
  });
});
