import { setTimeout as sleep } from 'node:timers/promises';
import type { Ticket } from '@makegood/contracts';
import { eventually } from '../test/support/eventually.js';
import { anOrder, type TestOrder } from '../test/support/fixtures.js';
import { bodyOf } from '../test/support/http.js';
import type { Stack } from '../test/support/stack.js';
import type { Acknowledged } from './checker.js';
import type { Ask, Story } from './stories.js';

const storiesAtOnce = 12;
const likeAHelpdesk = { timeoutMs: 300_000, everyMs: 400 };

function orderOf({ orderId, currency, lines, splitTender }: Story): TestOrder {
  const totalMinor = lines.reduce((sum, line) => sum + line.priceMinor, 0);
  const giftMinor = splitTender ? 300_000 : 0;
  const payments = [
    { id: `pi_${orderId}_gift`, method: 'gift_card', capturedMinor: giftMinor },
    { id: `pi_${orderId}`, method: 'card', capturedMinor: totalMinor - giftMinor },
  ];
  return anOrder({
    id: orderId,
    customer: { id: `c-${orderId}`, email: `${orderId.toLowerCase()}@example.com` },
    currency,
    lines: lines.map(({ id, name, priceMinor }) => ({
      id,
      name,
      category: 'home',
      quantity: 1,
      unitPriceMinor: priceMinor,
    })),
    payments: payments.filter(({ capturedMinor }) => capturedMinor > 0),
  });
}

function ticketOf(order: TestOrder, { ticketId, line, kind }: Ask): Ticket {
  const text =
    kind === 'changed_mind'
      ? `I have changed my mind about the ${line.name} from order ${order.id} and would like my money back.`
      : `My ${line.name} from order ${order.id} arrived broken, please refund it`;
  const channel = kind === 'chat' ? 'chat' : 'email';
  return { ticketId, messageId: 'first', channel, customer: { email: order.customer.email }, text };
}

/** Plays stories against the public API, and notes every ticket that was acknowledged. */
export class Customers {
  readonly acknowledged: Acknowledged[] = [];
  readonly refundedByHand: string[] = [];
  readonly ordersToFailLater = new Set<string>();
  messages = 0;

  constructor(private readonly stack: Stack) {}

  async playAll(stories: Story[]): Promise<void> {
    const queue = stories.values();
    const takeTurns = async (): Promise<void> => {
      for (const story of queue) await this.play(story);
    };
    await Promise.all(Array.from({ length: storiesAtOnce }, takeTurns));
  }

  async play(story: Story): Promise<void> {
    const { sandbox } = this.stack;
    const order = await sandbox.addOrder(orderOf(story));
    for (const fault of story.faults) {
      await sandbox.call('POST', '/faults', { orderId: order.id, ...fault });
    }
    await Promise.all(story.asks.map((ask) => this.ask(story, order, ask)));
    await this.twist(story);
  }

  private async ask({ twist }: Story, order: TestOrder, ask: Ask): Promise<void> {
    const { ticketId, line, replyFault, withdrawsAfterMs } = ask;
    if (replyFault)
      await this.stack.sandbox.call('POST', '/faults', { ticketId, fault: replyFault });

    const ticket = ticketOf(order, ask);
    const copies = Array.from({ length: ask.copies }, (_, copy) => this.deliver(ticket, copy));
    const caseIds = await Promise.all(copies);
    if (withdrawsAfterMs !== null) {
      await sleep(withdrawsAfterMs);
      const text = 'Please cancel my refund request, I will keep it.';
      caseIds.push(await this.deliver({ ...ticket, messageId: 'second', text }, 0));
    }
    this.acknowledged.push({
      ticketId,
      caseIds: [...new Set(caseIds)],
      orderId: order.id,
      lineId: line.id,
      priceMinor: line.priceMinor,
      currency: order.currency,
      withdrawn: withdrawsAfterMs !== null,
      disputed: twist === 'dispute',
    });
  }

  /** Sends until it is acknowledged, by the API and the webhook in turn. */
  private async deliver(ticket: Ticket, copy: number): Promise<string> {
    const { api } = this.stack;
    this.messages += 1;
    return eventually(async () => {
      if (copy % 2 === 0) return api.sendTicket(ticket);
      return (await bodyOf(api.sendWebhook(ticket))).caseId;
    }, likeAHelpdesk);
  }

  private async twist({ orderId, twist }: Story): Promise<void> {
    const { sandbox } = this.stack;
    if (twist === 'fails_later') this.ordersToFailLater.add(orderId);
    else if (twist === 'dispute') await sandbox.openDispute(orderId, 1000);
    else if (twist === 'refund_by_hand') {
      const refund = { orderId, amountMinor: 300 };
      this.refundedByHand.push((await sandbox.call<{ id: string }>('POST', '/refunds', refund)).id);
    }
  }
}
