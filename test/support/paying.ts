import { expect } from '@jest/globals';
import type { Ticket } from '@makegood/contracts';
import { runCli } from './cli.js';
import { eventually } from './eventually.js';
import { anOrder, aTicket, type TestOrder } from './fixtures.js';
import type { Stack } from './stack.js';

/**
 * A mug for 30, a lamp for 40 and a rug for 200. A second refund of the mug or the lamp would fit
 * under the provider's ceiling, which therefore cannot hide a duplicate.
 */
export function aMixedOrder(changes: Partial<TestOrder> = {}): TestOrder {
  const lines = [
    { id: 'mug', name: 'Stoneware mug', quantity: 1, unitPriceMinor: 3000 },
    { id: 'lamp', name: 'Desk lamp', quantity: 1, unitPriceMinor: 4000 },
    { id: 'rug', name: 'Wool rug', quantity: 1, unitPriceMinor: 20_000 },
  ];
  return anOrder({ priceMinor: 27_000, lines, ...changes });
}

/** The steps that the tests of paying share. */
export function payingOn(stack: Stack) {
  const { api, sandbox } = stack;

  async function ask(order: TestOrder, item = 'mug', changes: Partial<Ticket> = {}) {
    const text = `My ${item} from order ${order.id} arrived broken, please refund it`;
    const ticket = aTicket(order, { text, ...changes });
    return { order, ticket, caseId: await api.sendTicket(ticket) };
  }

  /** Asks for the mug of a new order, with these faults waiting at the provider. */
  async function askDespite(...faults: object[]) {
    const order = await sandbox.addOrder(aMixedOrder());
    for (const fault of faults) {
      await sandbox.call('POST', '/faults', { orderId: order.id, ...fault });
    }
    return ask(order);
  }

  async function approve(caseId: string) {
    const approval = await api.pendingApproval(caseId);
    expect((await api.decide(approval.id, 'approved')).status).toBe(200);
    return approval;
  }

  /** By the provider's own record. */
  async function paidOut(order: TestOrder): Promise<number[]> {
    const refunds = await sandbox.refunds(order.id);
    return refunds.filter(({ status }) => status !== 'failed').map((one) => one.amountMinor);
  }

  /** Waits for a reply with these words, and gives all replies so far. */
  function expectTold({ ticketId }: Ticket, words: string): Promise<string[]> {
    return eventually(async () => {
      const replies = await sandbox.replies(ticketId);
      expect(replies).toContainEqual(expect.stringContaining(words));
      return replies;
    });
  }

  /** Waits for an event of the case whose data has these fields. */
  function expectEvent(caseId: string, name: string, data: object = {}) {
    return eventually(async () => {
      const events = (await api.trace(caseId)).filter(({ type }) => type.includes(name));
      expect(events.map((event) => event.data)).toContainEqual(expect.objectContaining(data));
      return events;
    });
  }

  function makegood(...args: string[]) {
    return runCli([...args, '--data-dir', stack.dataDir]);
  }

  return { ask, askDespite, approve, paidOut, expectTold, expectEvent, makegood };
}
