import { randomUUID } from 'node:crypto';
import { afterEach, expect, it } from '@jest/globals';
import {
  asyncApiDocument,
  type WebhookDelivery,
  type WebhookEndpointWithSecret,
} from '@makegood/contracts';
import pg from 'pg';
import { Webhook } from 'standardwebhooks';
import { checkerOf } from './support/audit-feed.js';
import { anOrder, aTicket, bodyOf, eventually, runCli, sharedStack } from './support/index.js';
import {
  deliveriesTo,
  endpointsPath,
  WebhookReceiver,
  type Received,
} from './support/webhook-receiver.js';

const stack = sharedStack();
const { api, outlet, sandbox } = stack;
const receivers: WebhookReceiver[] = [];
afterEach(() => Promise.all(receivers.splice(0).map((receiver) => receiver.stop(api, outlet))));

async function aReceiver(): Promise<WebhookReceiver> {
  receivers.push(await new WebhookReceiver().start());
  return receivers.at(-1)!;
}

function post<T>(id: string, action: string, body?: object): Promise<T> {
  return bodyOf(api.request<T>('POST', `${endpointsPath}/${id}/${action}`, { body }));
}

function isSignedWith(secret: string, { body, headers }: Received): boolean {
  try {
    new Webhook(secret).verify(body, headers);
    return true;
  } catch {
    return false;
  }
}

async function aCase() {
  const order = await sandbox.addOrder(anOrder());
  const ticket = aTicket(order);
  return { order, ticket, caseId: await api.sendTicket(ticket) };
}

async function queryAudit(text: string, values: unknown[]): Promise<unknown[]> {
  const client = new pg.Client(stack.connection.servers.roleUrls.audit);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

it("tells a case's life, signed, to the endpoints that want it, while another hangs", async () => {
  const [all, choosy, hanging, elsewhere] = [
    await aReceiver(),
    await aReceiver(),
    await aReceiver(),
    await aReceiver(),
  ];
  hanging.answer = () => undefined;
  await hanging.register(api);
  const { secret } = await all.register(api);
  const chosen = await choosy.register(api, { types: ['refund.succeeded'] });
  const theirs = await elsewhere.register(outlet);
  const { order, ticket, caseId } = await aCase();

  const told = await eventually(() => {
    const payloads = all.about(caseId).map(({ payload }) => payload);
    expect(payloads.map(({ type }) => type)).toEqual(
      expect.arrayContaining(['case.received', 'case.refunded', 'refund.succeeded']),
    );
    return payloads;
  });
  const ofType = (type: string) => told.find((payload) => payload.type === type)!;
  const { ticketId } = ticket;
  expect(ofType('case.received')).toEqual({
    id: expect.any(String),
    timestamp: expect.any(String),
    shopId: 'demo',
    type: 'case.received',
    data: { caseId, ticketId, state: 'received', previousState: null, sequence: 1 },
  });
  const [paid] = await sandbox.refunds(order.id);
  expect(ofType('refund.succeeded').data).toEqual({
    caseId,
    refundId: expect.any(String),
    orderId: order.id,
    amountMinor: 2500,
    paidMinor: 2500,
    currency: 'USD',
    providerRefundIds: [paid!.id],
    sequence: expect.any(Number),
  });
  const moves = told.filter(({ type }) => type.startsWith('case.'));
  expect(moves.sort((a, b) => a.data.sequence - b.data.sequence).at(-1)!.type).toBe(
    'case.refunded',
  );

  const check = checkerOf(asyncApiDocument(), 'webhooks');
  const heard = all.about(caseId);
  const traced = (await api.trace(caseId)).map(({ id }) => id);
  for (const received of heard) {
    const { payload, headers } = received;
    expect([secret, chosen.secret].map((one) => isSignedWith(one, received))).toEqual([
      true,
      false,
    ]);
    expect(headers['webhook-id']).toBe(payload.id);
    expect(traced).toContain(payload.id);
    expect(check(payload.type.split('.')[0]!, payload)).toEqual([]);
  }
  await eventually(() => choosy.about(caseId).length > 0);
  expect((await deliveriesTo(api, chosen.id, { caseId })).map(({ payload }) => payload)).toEqual([
    ofType('refund.succeeded'),
  ]);
  expect(await deliveriesTo(outlet, theirs.id, { caseId })).toEqual([]);
});

it('retries under the same id, logs each attempt, and redelivers', async () => {
  const receiver = await aReceiver();
  receiver.answer = (response, { body }) => {
    const isFirst = receiver.received.filter((earlier) => earlier.body === body).length === 1;
    response.writeHead(isFirst ? 500 : 204).end();
  };
  const { id } = await receiver.register(api, { types: ['case.received'] });
  const { caseId } = await aCase();
  const answered = (...statuses: number[]) =>
    eventually(async () => {
      const [delivery] = await deliveriesTo(api, id, { caseId, status: 'delivered' });
      expect(delivery!.attempts.map(({ status }) => status)).toEqual(statuses);
      return delivery!;
    });

  const { payload, nextAttemptAt } = await answered(500, 204);
  expect(nextAttemptAt).toBeNull();
  expect(await post(id, 'redeliveries', { eventId: payload.id })).toEqual({ queued: 1 });
  await answered(500, 204, 204);
  const sent = receiver.about(caseId).map(({ headers, body }) => [headers['webhook-id'], body]);
  expect(sent).toEqual(Array(3).fill([payload.id, JSON.stringify(payload)]));
});

it('switches off an endpoint that answers 410, until its admin switches it on', async () => {
  const receiver = await aReceiver();
  const order = await sandbox.addOrder(anOrder());
  const ticket = aTicket(order);
  receiver.answer = (response, { body }) =>
    response.writeHead(body.includes(ticket.ticketId) ? 410 : 200).end();
  const { id } = await receiver.register(api, { types: ['case.received'] });
  const path = `${endpointsPath}/${id}`;
  const caseId = await api.sendTicket(ticket);

  await eventually(async () => {
    const endpoint = await bodyOf(api.request('GET', path));
    expect(endpoint).toMatchObject({ enabled: false, gone: true, failed: 1 });
  });
  const body = { allFailed: true };
  expect((await api.request('POST', `${path}/redeliveries`, { body })).status).toBe(409);

  receiver.answer = (response) => response.end();
  const changed = await bodyOf(api.request('PATCH', path, { body: { enabled: true } }));
  expect(changed).toMatchObject({ enabled: true, gone: false, types: ['case.received'] });
  expect(await post(id, 'redeliveries', body)).toEqual({ queued: 1 });
  await eventually(
    async () => (await deliveriesTo(api, id, { caseId, status: 'delivered' })).length === 1,
  );
});

it('signs with both secrets during an overlap, and keeps neither in the clear', async () => {
  const receiver = await aReceiver();
  const { id, secret: first } = await receiver.register(api, { enabled: false });
  const rotate = async (body?: object) =>
    (await post<WebhookEndpointWithSecret>(id, 'rotation', body)).secret;
  const signers = async (...secrets: string[]) => {
    expect(await post<WebhookDelivery>(id, 'ping')).toMatchObject({ status: 'delivered' });
    return secrets.map((secret) => isSignedWith(secret, receiver.received.at(-1)!));
  };

  const second = await rotate();
  expect(await signers(first, second)).toEqual([true, true]);
  const third = await rotate({ overlapHours: 0 });
  expect(await signers(first, second, third)).toEqual([false, false, true]);

  const trail = await eventually(async () => {
    const like = [`%${id}%`];
    const rows = await queryAudit(
      "SELECT event FROM records WHERE subject = 'shop' AND event LIKE $1",
      like,
    );
    return rows.length === 3 && rows;
  });
  const kept = JSON.stringify([
    trail,
    await queryAudit('SELECT * FROM webhook_endpoints WHERE id = $1', [id]),
    await bodyOf(api.request('GET', endpointsPath)),
    stack.log('audit'),
  ]);
  expect([first, second, third].filter((secret) => kept.includes(secret.slice(6)))).toEqual([]);
});

it('names what is wrong with a request', async () => {
  const receiver = await aReceiver();
  const { url } = receiver;
  const { id } = await receiver.register(api, { enabled: false });
  const mistakes: [string, unknown, RegExp][] = [
    ['', undefined, /expected object/],
    ['', { url: 'hooks' }, /^url: must be an address/],
    ['', { url: url.replace('http', 'ftp') }, /^url: must be an address/],
    ['', { url: url.replace('//', '//me:secret@') }, /^url: .*password/],
    ['', { url: url + 'x'.repeat(2000) }, /^url: .*2000/],
    ['', { url, types: ['case.shadowed'] }, /^types\[0\]/],
    ['', { url, secret: 'mine' }, /secret/],
    [`/${id}/rotation`, { overlapHours: 169 }, /^overlapHours/],
    [`/${id}/redeliveries`, {}, /either/],
    [`/${id}/redeliveries`, { eventId: randomUUID(), allFailed: true }, /either/],
  ];
  for (const [path, body, detail] of mistakes) {
    const answer = await api.request('POST', endpointsPath + path, { body });
    expect(answer.body).toMatchObject({ status: 400, detail: expect.stringMatching(detail) });
  }
});

it('is managed from the command line', async () => {
  const receiver = await aReceiver();
  const cli = (...args: string[]) => runCli(['webhooks', ...args, '--data-dir', stack.dataDir]);

  const added = await cli('add', receiver.url, '--types', 'case.denied, refund.failed');
  const [, id = '', secret = ''] = /endpoint (\S+)\.\n.*(whsec_\S+)/.exec(added.stdout) ?? [];
  receiver.answer = (response, { payload }) =>
    response.writeHead(payload.type === 'ping' ? 401 : 200).end();
  expect(await cli('ping', id)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('answered 401'),
  });
  const ping = receiver.received.find(({ payload }) => payload.type === 'ping')!;
  expect(isSignedWith(secret, ping)).toBe(true);
  expect((await cli('deliveries', id, '--status', 'failed')).stdout).toMatch(
    /ping +failed +1 +answered 401/,
  );
  expect((await cli('disable', id)).stdout).toMatch(/ off .*case.denied,refund.failed/);
  expect((await cli('remove', id)).code).toBe(0);
  expect((await api.request('GET', `${endpointsPath}/${id}`)).status).toBe(404);
});
