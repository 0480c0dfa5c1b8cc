import { describe, expect, it } from '@jest/globals';
import type { Ticket } from '@makegood/contracts';
import { anOrder, Conversation, sharedStack, type TestOrder } from './support/index.js';

const stack = sharedStack();
const { api, sandbox } = stack;

async function start(changes?: Partial<Ticket>, order: TestOrder = anOrder()) {
  await sandbox.addOrder(order);
  return { order, talk: new Conversation(stack, order, changes) };
}

const fullWidth = (id: string) =>
  id.replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)));

describe('a refund request is understood', () => {
  it.concurrent.each<[string, (id: string) => Partial<Ticket> & { text: string }]>([
    [
      'in HTML',
      (id) => ({
        text: `<html><head><style>p{color:red}</style></head><body><p>Hello,</p><p>the mug in <b>${id}</b> came&nbsp;smashed. Could you refund it?</p></body></html>`,
      }),
    ],
    [
      'with the order in the subject only',
      (id) => ({ subject: `Order ${id}`, text: 'It arrived broken. Please refund me.' }),
    ],
    [
      'with the order spelled loosely',
      (id) => ({ text: `refund pls, #ord ${id.slice(3)} came cracked` }),
    ],
    [
      'with full-width digits',
      (id) => ({ text: `Order ${fullWidth(id)} arrived broken, I want my money back.` }),
    ],
    [
      'in German',
      (id) => ({
        text: `Guten Tag, die Tasse aus Bestellung ${id} kam zerbrochen an. Bitte erstatten Sie mir den Betrag.`,
      }),
    ],
    [
      'above a quote that names another order',
      (id) => ({
        text: `${id} arrived damaged, please refund it.\n\n-- \nPat\n\nOn Mon, 5 Jan 2026, Shop <shop@example.com> wrote:\n> Your order ORD999 has shipped.`,
      }),
    ],
  ])('%s', async (_, write) => {
    const { order, talk } = await start();
    const { text, ...changes } = write(order.id);

    expect(await talk.say(text, changes)).toContain('We have refunded $25.00');
    expect(await sandbox.refunds(order.id)).toHaveLength(1);
  });

  it.concurrent('across messages in quick succession', async () => {
    const { order, talk } = await start();
    await talk.send('I would like a refund');
    await talk.send(`the order is ${order.id}`);
    await talk.send('the mug arrived broken');

    await talk.reaches('refunded');
    expect(await sandbox.refunds(order.id)).toMatchObject([{ amountMinor: 2500 }]);
  });

  it.concurrent('from an answer between quoted lines', async () => {
    const { order, talk } = await start();
    await talk.say('My mug arrived broken, please refund it.');

    const reply = await talk.say(
      `On Tue, 6 Jan 2026, Shop <shop@example.com> wrote:\n> What is your order number?\n${order.id}\n> It is in your order confirmation.`,
    );
    expect(reply).toContain('We have refunded');
  });
});

describe('nothing is sent, and nothing more is paid,', () => {
  it.concurrent.each<[string, Partial<Ticket> & { text: string }]>([
    [
      'for an out-of-office message',
      { text: 'I am away until Monday.', headers: { 'Auto-Submitted': 'auto-replied' } },
    ],
    [
      'for a bounce',
      {
        text: 'Your message could not be delivered.',
        subject: 'Undelivered Mail Returned to Sender',
        customer: { email: 'MAILER-DAEMON@example.com' },
      },
    ],
    ['for thanks above a quoted request', { text: 'Thanks!\n\n> My mug broke, please refund it' }],
  ])('%s', async (_, { text, ...changes }) => {
    const { order, talk } = await start();
    await talk.say(talk.ticket.text);
    await talk.send(text, changes);

    // Replies keep their order, so an answer to the message above would come first.
    expect(await talk.say('Please let me talk to a person.')).toContain('a member of our team');
    expect(await talk.replies()).toHaveLength(2);
    expect(await talk.handovers()).toMatchObject([{ cause: 'asked_for_person' }]);
    expect(await sandbox.refunds(order.id)).toHaveLength(1);
  });
});

describe('a ticket', () => {
  it.concurrent('keeps attachments for the reviewer, and no card number', async () => {
    const attachments = [{ name: 'mug.jpg', url: 'https://files.example.com/mug.jpg' }];
    const { talk } = await start({ attachments });
    await talk.say(`${talk.ticket.text}. My card is 4242 4242 4242 4242.`);

    const { body } = await api.request('GET', `/v1/cases/${talk.caseId}/messages`, {
      as: 'reviewer',
    });
    expect(body).toMatchObject({ items: [{ author: 'customer', attachments }] });
    expect(JSON.stringify(body)).not.toContain('4242 4242');
  });

  it.concurrent('that an agent has answered gets no more replies, until handed back', async () => {
    const { order, talk } = await start();
    await talk.say('My mug arrived broken, please refund it.');
    await talk.send('Hello, I will look after this for you.', { author: 'agent' });
    await talk.send(`The order is ${order.id}.`);
    expect(await talk.reaches('escalated')).toMatchObject({ takenOver: true });

    await api.request('DELETE', `/v1/cases/${talk.caseId}/takeover`, { as: 'reviewer' });
    expect(await talk.say('What is your return policy?')).toContain('30 days');
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });

  it.concurrent('is answered in the amounts of the customer’s locale', async () => {
    const order = anOrder({ priceMinor: 2550 });
    const { talk } = await start({ customer: { ...order.customer, locale: 'de_DE' } }, order);

    expect(await talk.say(talk.ticket.text)).toMatch(/25,50\s\$/);
  });

  it.concurrent.each(['accept_reply_then_reset', 'fail_reply'])(
    'gets its reply once after %s',
    async (fault) => {
      const { talk } = await start();
      await sandbox.call('POST', '/faults', { ticketId: talk.ticket.ticketId, fault });
      await talk.send(talk.ticket.text);

      expect(await talk.events('reply.sent')).toHaveLength(1);
      expect(await talk.replies()).toEqual([expect.stringContaining('We have refunded')]);
    },
  );
});
