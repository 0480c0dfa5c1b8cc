import { describe, expect, it } from '@jest/globals';
import { anOrder, aTicket, sharedStack, webhookHeaders, type Answer } from './support/index.js';

const stack = sharedStack();
const { api, sandbox } = stack;

function expectProblem(answer: Answer, status: number, detail: RegExp) {
  expect(answer).toMatchObject({ status, body: { status, detail: expect.stringMatching(detail) } });
  expect(answer.headers.get('content-type')).toContain('application/problem+json');
}

describe('a ticket that cannot be taken', () => {
  const ticket = aTicket(anOrder());
  const changed = (changes: object) => JSON.stringify({ ...ticket, ...changes });

  it.each([
    ['malformed JSON', '{"ticketId": ', 400, /not valid JSON/],
    ['no body', '', 400, /object/],
    ['a list', '[]', 400, /object/],
    ['a number as its text', changed({ text: 7 }), 400, /text/],
    ['an unknown channel', changed({ channel: 'fax' }), 400, /channel/],
    ['no address', changed({ customer: {} }), 400, /customer\.email/],
    ['NUL in an id', changed({ ticketId: 'a\0b' }), 400, /ticketId/],
    ['over 2 MB', changed({ text: 'a'.repeat(2 * 1024 * 1024) }), 413, /2 MB/],
  ])('is refused for %s', async (_, rawBody, status, detail) => {
    expectProblem(await api.request('POST', '/v1/tickets', { rawBody }), status, detail);
  });

  it.each(['text/xml', 'application/x-www-form-urlencoded'])('is refused as %s', async (type) => {
    const headers = { 'content-type': type };
    const answer = await api.request('POST', '/v1/tickets', { rawBody: changed({}), headers });
    expectProblem(answer, 415, /JSON/);
  });
});

describe('an odd ticket that can be read', () => {
  it.concurrent.each([
    ['NUL', ' \0 '],
    ['half a surrogate pair', ' \ud83d '],
    ['SQL', " '); DROP TABLE cases; -- "],
  ])('is handled with %s in its text and subject', async (_, oddity) => {
    const order = await sandbox.addOrder(anOrder());
    const ticket = aTicket(order);
    const odd = { ...ticket, subject: oddity, text: `${ticket.text}.${oddity}` };

    await api.waitForState(await api.sendTicket(odd), 'refunded');

    expect(await sandbox.refunds(order.id)).toHaveLength(1);
  });
});

describe('a webhook', () => {
  const { shopId, webhookSecrets } = stack.connection;
  const rawBody = JSON.stringify(aTicket(anOrder()));
  const otherSecret = `whsec_${Buffer.from('another secret of 32 characters!').toString('base64')}`;
  const anHourAgo = new Date(Date.now() - 3_600_000);

  it.each([
    ['no signature', {}],
    ["another's signature", webhookHeaders(otherSecret, rawBody)],
    ["another body's signature", webhookHeaders(webhookSecrets.generic, `${rawBody} `)],
    ['an old signature', webhookHeaders(webhookSecrets.generic, rawBody, { sentAt: anHourAgo })],
  ])('is refused with %s', async (_, headers) => {
    const path = `/v1/webhooks/${shopId}/generic`;
    const answer = await api.request('POST', path, { as: 'nobody', rawBody, headers });
    expectProblem(answer, 401, /signature/);
  });

  it("is refused at one shop with another shop's signature", async () => {
    const headers = webhookHeaders(webhookSecrets.generic, rawBody);
    const options = { as: 'nobody', rawBody, headers } as const;
    expect((await api.request('POST', '/v1/webhooks/outlet/generic', options)).status).toBe(401);
    expect((await api.request('POST', '/v1/webhooks/nobody/generic', options)).status).toBe(404);
  });
});

it('a form for a path that does not exist gets 404', async () => {
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  const answer = await api.request('POST', '/v1/cases/a/b', { rawBody: 'a=b', headers });
  expectProblem(answer, 404, /POST/);
});

it.each(['/v1/cases/1', '/v1/cases/%00', '/v1/cases/%ff', '/v1/cases?limit=0', '/v1/nothing'])(
  'GET %s gets a problem document',
  async (path) => {
    const { status, body } = await api.request('GET', path);
    expect([400, 404]).toContain(status);
    expect(body).toMatchObject({ status, detail: expect.any(String) });
  },
);
