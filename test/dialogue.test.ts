import { describe, expect, it } from '@jest/globals';
import type { Ticket } from '@makegood/contracts';
import {
  anOrder,
  Conversation,
  daysAgo,
  eventually,
  sharedStack,
  type TestOrder,
} from './support/index.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const handedOver = 'passed your message to a member of our team';

async function start(order: TestOrder = anOrder(), changes?: Partial<Ticket>) {
  await sandbox.addOrder(order);
  return { order, talk: new Conversation(stack, order, changes) };
}

function mugsAndLamp(): TestOrder {
  const lines = [
    { id: 'l1', name: 'Stoneware mug', quantity: 2, unitPriceMinor: 1200 },
    { id: 'l2', name: 'Desk lamp', quantity: 1, unitPriceMinor: 4000 },
  ];
  return anOrder({ priceMinor: 6400, lines });
}

describe('a question starts no refund, and is answered', () => {
  it.concurrent.each([
    ['What is your return policy?', 'within 30 days of delivery', 'refund_policy'],
    ['Is order {id} eligible for a refund?', 'We have not started one', 'refund_policy'],
    ['Where is my refund for order {id}?', 'There is no refund for order', 'refund_status'],
    ['How much tax is on the invoice for order {id}?', 'you paid $25.00', 'invoice_question'],
  ])('%s', async (question, answer, intent) => {
    const { order, talk } = await start();

    expect(await talk.say(question.replace('{id}', order.id))).toContain(answer);
    expect(await talk.reaches('answered')).toMatchObject({ intent });
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });

  it.concurrent('about why an order cannot be refunded', async () => {
    const { order, talk } = await start(anOrder({ deliveredAt: daysAgo(45) }));

    const reply = await talk.say(`Why is order ${order.id} not eligible for a refund?`);
    expect(reply).toContain('outside our refund window of 30 days');
  });

  it.concurrent('about a refund that another ticket made', async () => {
    const { order, talk } = await start();
    await talk.say(talk.ticket.text);
    const [refund] = await sandbox.refunds(order.id);

    const reply = await new Conversation(stack, order).say(`Where is my refund for ${order.id}?`);
    expect(reply).toContain(`$25.00, with the refund ID ${refund!.id}`);
  });
});

describe('a person gets a ticket with a summary', () => {
  it.concurrent.each([
    ['I want to speak to a human being.', 'asked_for_person'],
    ['Do you ship to Iceland?', 'not_understood'],
    ['I do not want a refund for {id}, I only wanted to say that it was late.', 'not_understood'],
    ['Please refund {id} and ORD4711, both arrived broken.', 'several_orders'],
  ])('for "%s"', async (template, cause) => {
    const { order, talk } = await start();
    const text = template.replace('{id}', order.id);

    expect(await talk.say(text)).toContain(handedOver);
    const [handover] = await talk.handovers();
    expect(handover).toMatchObject({ cause, summary: expect.stringContaining(text) });
    expect((await talk.reaches('escalated')).handovers).toEqual([
      { kind: 'person', cause, status: 'opened', ticketId: handover!.openedTicketId },
    ]);
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });

  it.concurrent('once, when the answer to the first try is lost', async () => {
    const { talk } = await start();
    const { ticketId } = talk.ticket;
    await sandbox.call('POST', '/faults', { ticketId, fault: 'open_ticket_then_reset' });

    expect(await talk.say('Let me talk to a person.')).toContain(handedOver);
    expect(await talk.handovers()).toHaveLength(1);
  });

  it.concurrent('or the customer is told, and the case is listed instead', async () => {
    const { talk } = await start();
    const { ticketId } = talk.ticket;
    await sandbox.call('POST', '/faults', { ticketId, fault: 'fail_create_ticket', count: 3 });

    expect(await talk.say('Let me talk to a person.')).toContain('could not reach our team');
    expect(await talk.reaches('escalated')).toMatchObject({
      handovers: [{ status: 'listed_after_failure', ticketId: null }],
    });
  });
});

describe('what is missing', () => {
  it.concurrent('is asked for: order, items and reason, also past another question', async () => {
    const { order, talk } = await start(mugsAndLamp());

    expect(await talk.say('I would like a refund.')).toContain('order number');
    expect(await talk.say(order.id)).toContain('2 × Stoneware mug, 1 × Desk lamp');
    expect(await talk.say('What is your return policy?')).toContain('30 days of delivery');
    expect(await talk.say('one of the mugs')).toContain('why you would like a refund');
    expect(await talk.say('It arrived cracked.')).toContain('We have refunded $12.00');
    expect(await sandbox.refunds(order.id)).toMatchObject([{ amountMinor: 1200 }]);
  });

  it.concurrent('is asked for twice at most', async () => {
    const { talk } = await start();

    expect(await talk.say('My mug is broken, refund it please.')).toContain('order number');
    expect(await talk.say('I cannot find it.')).toContain('order number');
    expect(await talk.say('No idea, sorry.')).toContain(handedOver);
    expect(await talk.reaches('escalated')).toMatchObject({ escalation: 'too_many_questions' });
  });
});

describe('a confirmation in chat', () => {
  async function offered() {
    const { order, talk } = await start(anOrder(), { channel: 'chat' });
    expect(await talk.say(talk.ticket.text)).toContain('refund $25.00 for 1 × Stoneware mug');
    return { order, talk };
  }

  it.concurrent('pays on a clear yes only', async () => {
    const { order, talk } = await offered();

    expect(await talk.say('hmm, maybe')).toContain('Please reply yes or no');
    expect(await sandbox.refunds(order.id)).toEqual([]);
    expect(await talk.say('Yes please')).toContain('We have refunded $25.00');
  });

  it.concurrent('pays nothing on a no', async () => {
    const { order, talk } = await offered();

    expect(await talk.say('No thanks')).toContain('no refund will be made');
    await talk.reaches('answered');
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });

  it.concurrent('is not taken from someone else', async () => {
    const { order, talk } = await offered();

    const reply = await talk.say('yes', { customer: { email: 'other@example.net' } });
    expect(reply).toContain(handedOver);
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });
});

describe('a corrected order number', () => {
  it.concurrent('withdraws the first proposal, and is checked from scratch', async () => {
    const { order, talk } = await start(anOrder({ priceMinor: 45_000 }));
    const meant = await sandbox.addOrder(anOrder({ customer: order.customer }));
    await talk.say(talk.ticket.text);
    const first = await api.pendingApproval(talk.caseId);

    expect(await talk.say(`Sorry, I meant order ${meant.id}.`)).toContain('withdrawing');
    expect(await talk.nextReply()).toContain(`We have refunded $25.00 for order ${meant.id}`);
    expect(await api.decide(first.id, 'approved')).toMatchObject({ status: 409 });
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });

  it.concurrent('is told that the first was already paid', async () => {
    const { order, talk } = await start();
    const meant = anOrder({ customer: order.customer, deliveredAt: daysAgo(45) });
    await sandbox.addOrder(meant);
    await talk.say(talk.ticket.text);

    const reply = await talk.say(`Sorry, wrong number, it is ${meant.id}.`);
    expect(reply).toContain(`already refunded $25.00 for order ${order.id}`);
    expect(await talk.nextReply()).toContain('outside our refund window');
    expect(await sandbox.refunds(meant.id)).toEqual([]);
  });
});

describe('another order, named in passing,', () => {
  it.concurrent('is no correction, and is not refunded', async () => {
    const { order, talk } = await start(anOrder({ deliveredAt: daysAgo(45) }));
    const other = await sandbox.addOrder(anOrder({ customer: order.customer }));
    await talk.say(talk.ticket.text);

    expect(await talk.say(`Could I have the manual for ${other.id}?`)).toContain(handedOver);
    expect(await sandbox.refunds(other.id)).toEqual([]);
  });
});

describe('asking again on a new ticket', () => {
  async function expectReviewedAgain(order: TestOrder, id: string) {
    const again = new Conversation(stack, order);
    expect(await again.say(again.ticket.text)).toContain('will review');
    const { recommendation } = await api.pendingApproval(again.caseId);
    expect(recommendation.rules).toContainEqual(expect.objectContaining({ id }));
  }

  it.concurrent('does not get round a return', async () => {
    const { order, talk } = await start();
    await talk.say(`I changed my mind about ${order.id}, please refund it.`);

    await expectReviewedAgain(order, 'reason_changed');
  });

  it.concurrent('does not get round a rejection', async () => {
    const { order, talk } = await start();
    const headers = { 'Authentication-Results': 'mx.example.com; dmarc=fail' };
    await talk.say(talk.ticket.text, { headers });
    await api.decide((await api.pendingApproval(talk.caseId)).id, 'rejected');
    await talk.nextReply();
    // An eligibility question starts nothing, and shows what the policy engine knows by now.
    await eventually(async () => {
      const question = new Conversation(stack, order);
      await question.send(`Is order ${order.id} eligible for a refund?`);
      expect(await question.events('eligibility.judged')).toMatchObject([
        { history: [{ kind: 'rejected' }] },
      ]);
    });

    await expectReviewedAgain(order, 'earlier_rejection');
  });
});

describe('a denial that the customer disputes', () => {
  it.concurrent('reaches a reviewer, who can grant it', async () => {
    const { order, talk } = await start(anOrder({ deliveredAt: daysAgo(45) }));
    expect(await talk.say(talk.ticket.text)).toContain('outside our refund window');

    expect(await talk.say('That is not fair, please reconsider.')).toContain('will review');
    await api.decide((await api.pendingApproval(talk.caseId)).id, 'approved');
    expect(await talk.nextReply()).toContain('We have refunded $25.00');
    expect(await sandbox.refunds(order.id)).toHaveLength(1);
  });
});

describe('a replacement', () => {
  it.concurrent('opens a case at the shop, and blocks a second remedy', async () => {
    const { order, talk } = await start();

    const reply = await talk.say(`The mug in ${order.id} is broken, please send a replacement.`);
    const [handover] = await talk.handovers();
    expect(handover).toMatchObject({ kind: 'replacement', lines: [{ lineId: 'l1', quantity: 1 }] });
    expect(reply).toContain(handover!.openedTicketId);

    const second = new Conversation(stack, order);
    expect(await second.say(second.ticket.text)).not.toContain('We have refunded');
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });

  it.concurrent('of goods that were refunded goes to a person', async () => {
    const { order, talk } = await start();
    await talk.say(talk.ticket.text);

    const second = new Conversation(stack, order);
    await second.say(`The mug in ${order.id} is broken, please send a replacement.`);
    expect(await second.handovers()).toMatchObject([{ kind: 'person', cause: 'second_remedy' }]);
  });
});

describe('an internal rule', () => {
  it.concurrent('is named to the reviewer, and never to the customer', async () => {
    const { customer } = anOrder();
    for (let earlier = 0; earlier < 3; earlier += 1) {
      const { talk } = await start(anOrder({ customer }));
      await talk.say(talk.ticket.text);
    }
    const { order, talk } = await start(anOrder({ customer }));
    const plain = await start(anOrder({ priceMinor: 45_000 }));

    const reply = await talk.say(talk.ticket.text);
    const usual = await plain.talk.say(plain.talk.ticket.text);
    expect(reply).toBe(usual.replace(plain.order.id, order.id));
    const { recommendation } = await api.pendingApproval(talk.caseId);
    expect(recommendation.rules).toContainEqual(expect.objectContaining({ internal: true }));
  });
});
