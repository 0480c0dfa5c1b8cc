import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text as textOf } from 'node:stream/consumers';
import { describe, expect, it } from '@jest/globals';
import type { ChatEntry, ChatGrant, ChatView, Customer } from '@makegood/contracts';
import { cliEnvironment, makegood } from './support/cli.js';
import { anOrder, aTicket, bodyOf, eventually, request, sharedStack } from './support/index.js';

const stack = sharedStack();
const { api, outlet, sandbox } = stack;

function grant(body: { customer: Customer; chatId?: string }, shop = api) {
  return shop.request<ChatGrant>('POST', '/v1/chats', { as: 'integration', body });
}

/** What a chat widget does with its token. */
function widgetFor({ token }: Pick<ChatGrant, 'token'>) {
  const { url } = stack.connection;
  const headers = { authorization: `Bearer ${token}` };
  return {
    get: <T>(path: string) => request<T>('GET', url + path, { headers }),
    send: (body: object) => request('POST', `${url}/v1/chat/messages`, { headers, body }),
    answered: () =>
      eventually(async () => {
        const view = await bodyOf(request<ChatView>('GET', `${url}/v1/chat`, { headers }));
        return !view.working && view;
      }),
    stream: (more = {}) => fetch(`${url}/v1/chat/events`, { headers: { ...headers, ...more } }),
  };
}

async function* messagesOf(response: Response) {
  let unread = '';
  for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) {
    const events = (unread + chunk).split('\n\n');
    unread = events.pop()!;
    for (const event of events) {
      const [, id, data] = /^event: message\nid: (.*)\ndata: (.*)$/.exec(event) ?? [];
      if (data) yield { eventId: id!, ...(JSON.parse(data) as ChatEntry) };
    }
  }
}

async function signedIn() {
  const order = await sandbox.addOrder(anOrder());
  const customer = { ...order.customer, authenticated: true };
  const chat = await bodyOf(grant({ customer }));
  return { order, customer, chat, widget: widgetFor(chat), request: aTicket(order).text };
}

describe('a chat', () => {
  it.concurrent('streams its replies, and goes on where a stream broke off', async () => {
    const { order, chat, widget, request } = await signedIn();
    const first = messagesOf(await widget.stream());

    expect(await widget.send({ text: request })).toMatchObject({ status: 202 });
    expect((await first.next()).value).toMatchObject({ author: 'customer', text: request });
    const offer = (await first.next()).value!;
    expect(offer).toMatchObject({ author: 'assistant', text: expect.stringContaining('$25.00') });
    await first.return();

    await widget.send({ text: 'yes' });
    const second = messagesOf(await widget.stream({ 'last-event-id': offer.eventId }));
    expect((await second.next()).value).toMatchObject({ text: 'yes' });
    const { text } = (await second.next()).value!;
    await second.return();

    const [refund] = await sandbox.refunds(order.id);
    expect(text).toContain(refund!.id);
    expect(await sandbox.replies(chat.ticketId)).toEqual([]);
  });

  it.concurrent('keeps text as text, takes a message once, and shows an agent', async () => {
    const { customer, chat, widget } = await signedIn();
    const text = 'A person, please\n\nevent: message\ndata: <b>refunded</b>';
    await widget.send({ messageId: 'm1', text });
    await widget.send({ messageId: 'm1', text });
    await widget.answered();
    const { ticketId } = chat;
    const greeting = { messageId: 'a1', author: 'agent', text: 'How can I help?' } as const;
    await api.sendTicket({ ticketId, channel: 'chat', customer, ...greeting });

    expect((await widget.get('/v1/chat')).body).toMatchObject({
      state: 'escalated',
      messages: [{ text }, { author: 'assistant' }, { author: 'agent', text: greeting.text }],
    });
    const stream = messagesOf(await widget.stream());
    expect((await stream.next()).value).toMatchObject({ text });
    await stream.return();
  });

  it.concurrent('neither pays nor shows an order to a visitor who typed its address', async () => {
    const order = await sandbox.addOrder(anOrder());
    const chat = await bodyOf(grant({ customer: { email: order.customer.email } }));
    const widget = widgetFor(chat);
    await widget.send({ text: aTicket(order).text });
    expect((await widget.answered()).messages[1]!.text).toContain('Please reply yes or no');
    await widget.send({ text: 'yes' });

    const { state, messages } = await widget.answered();
    expect(state).toBe('awaiting_review');
    expect(messages.map(({ text }) => text).join()).not.toMatch(/25\.00|Stoneware/);
    expect(await sandbox.refunds(order.id)).toEqual([]);
  });

  it.concurrent('may be called from a page of any origin, unlike the rest', async () => {
    const { url } = stack.connection;
    const allowed = async (path: string) =>
      (await request('OPTIONS', url + path)).headers.get('access-control-allow-origin');

    expect(await allowed('/v1/chat/messages')).toBe('*');
    expect(await allowed('/v1/chats')).toBeNull();
  });
});

describe('a chat token', () => {
  it.concurrent('opens its own chat and nothing else', async () => {
    const { customer, chat, widget, request } = await signedIn();
    await widget.send({ text: request });
    const other = widgetFor(await bodyOf(grant({ customer })));

    expect((await other.get('/v1/chat')).body).toMatchObject({ state: null, messages: [] });
    expect(await widget.get(`/v1/cases/${chat.caseId}`)).toMatchObject({ status: 401 });
    const staff = widgetFor({ token: stack.connection.tokens.admin });
    expect(await staff.get('/v1/chat')).toMatchObject({ status: 401 });
    expect(await staff.get('/v1/chat/events')).toMatchObject({ status: 401 });
    expect(await staff.send({ text: 'hello' })).toMatchObject({ status: 401 });
  });

  it.concurrent('is renewed for the same customer of the same shop only', async () => {
    const { customer, chat } = await signedIn();
    const { chatId, caseId } = chat;

    expect(await grant({ customer, chatId })).toMatchObject({ status: 201, body: { caseId } });
    expect(await grant({ customer, chatId }, outlet)).toMatchObject({ status: 404 });
    const visitor = { ...customer, authenticated: false };
    expect(await grant({ customer: visitor, chatId })).toMatchObject({ status: 404 });
  });
});

describe('the limits of a chat', () => {
  it.concurrent('hold per customer, over all their chats', async () => {
    const { customer, widget } = await signedIn();
    const second = widgetFor(await bodyOf(grant({ customer })));
    const sends = Array.from({ length: 23 }, (_, at) =>
      (at % 2 ? widget : second).send({ text: 'thanks' }),
    );

    const refused = (await Promise.all(sends)).filter(({ status }) => status !== 202);
    expect(refused.map(({ status }) => status)).toEqual([429, 429, 429]);
    expect(Number(refused[0]!.headers.get('retry-after'))).toBeGreaterThan(0);
    expect(await (await signedIn()).widget.send({ text: 'hi' })).toMatchObject({ status: 202 });
  });

  it.concurrent('refuse an empty or long message, and a made-up cursor', async () => {
    const { widget } = await signedIn();

    expect(await widget.send({ text: ' ' })).toMatchObject({ status: 400 });
    expect(await widget.send({ text: 'a'.repeat(4001) })).toMatchObject({ status: 400 });
    expect((await widget.stream({ 'last-event-id': 'x' })).status).toBe(400);
  });

  it.concurrent('refuse a sixth stream, until one closes', async () => {
    const { widget } = await signedIn();
    const open = await Promise.all(Array.from({ length: 5 }, () => widget.stream()));
    expect((await widget.stream()).status).toBe(429);

    await Promise.all(open.map(({ body }) => body!.cancel()));
    await eventually(async () => {
      const { status, body } = await widget.stream();
      await body!.cancel();
      expect(status).toBe(200);
    });
  });
});

describe('makegood chat', () => {
  it.concurrent('holds a conversation from its input', async () => {
    const { order, request } = await signedIn();
    const { url, tokens } = stack.connection;
    const env = cliEnvironment({ MAKEGOOD_URL: url, MAKEGOOD_TOKEN: tokens.integration });
    const args = [makegood, 'chat', '--email', order.customer.email];
    const child = spawn(process.execPath, args, { env });
    child.stdin.end(`${request}\nyes\n`);

    const [output, [code]] = await Promise.all([textOf(child.stdout), once(child, 'exit')]);
    expect(output).toMatch(/Shall we go ahead\?[^]*We have refunded \$25\.00/);
    expect(code).toBe(0);
  });
});
