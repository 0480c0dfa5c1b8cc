import { describe, expect, it } from '@jest/globals';
import type {
  ApprovalView,
  BulkOutcome,
  CaseView,
  ConversationView,
  Page,
  ProposalView,
} from '@makegood/contracts';
import {
  anOrder,
  bodyOf,
  Conversation,
  daysAgo,
  eventually,
  sharedStack,
} from './support/index.js';
import { signedInPerson } from './support/people.js';

const stack = sharedStack();
const { api, outlet, sandbox } = stack;
const reason = 'Checked against the photo.';

async function inReview(order = anOrder({ priceMinor: 45_000 })) {
  const talk = new Conversation(stack, await sandbox.addOrder(order));
  await talk.say(talk.ticket.text);
  const { id } = await api.pendingApproval(talk.caseId);
  const path = `/v1/approvals/${id}`;
  const decide = (body: object) =>
    api.request<ApprovalView>('POST', `${path}/decision`, {
      as: 'reviewer',
      body: { reason, ...body },
    });
  return { order, talk, id, path, decide };
}

const get = <T>(path: string) => bodyOf(api.request<T>('GET', path, { as: 'reviewer' }));

describe('a reviewer', () => {
  it.concurrent('sees the case whole, and the reply that then goes out', async () => {
    const { order, talk, decide } = await inReview();
    const path = `/v1/cases/${talk.caseId}`;
    const conversation = await get<ConversationView>(`${path}/conversation?amountMinor=20000`);

    expect(conversation).toMatchObject({
      customer: { email: order.customer.email },
      reading: { intent: 'refund_request', reason: 'damaged', model: null },
      messages: [{ text: talk.ticket.text }],
    });
    expect(await get(`${path}/order`)).toMatchObject({ lines: [{ name: 'Stoneware mug' }] });
    expect(await get(`${path}/proposal`)).toMatchObject({
      facts: { identity: 'email_match', order: { id: order.id } },
      approvals: [{ status: 'pending' }],
      obstacle: null,
    });

    await decide({ decision: 'approved', amountMinor: 20_000 });
    const reply = await talk.nextReply();
    const refunds = await sandbox.refunds(order.id);
    expect(refunds).toMatchObject([{ amountMinor: 20_000 }]);
    expect(reply).toBe(conversation.previews!.approved.replace('[to come]', refunds[0]!.id));
  });

  it.concurrent('approves nothing with an invalid decision', async () => {
    const { path, decide } = await inReview();
    const mistakes = [
      { decision: 'approve' },
      { decision: true },
      { decision: 'approved', reason: ' ' },
      { decision: 'approved', amount: 100 },
      { decision: 'approved', amountMinor: 0 },
      { decision: 'approved', amountMinor: 45_001 },
      { decision: 'ask_customer' },
    ];

    for (const body of mistakes) expect(await decide(body)).toMatchObject({ status: 400 });
    expect(await get(path)).toMatchObject({ status: 'pending', reviews: [] });
  });

  it.concurrent('asks the customer, and sees when they have answered', async () => {
    const { talk, path, decide } = await inReview();
    const question = 'Could you send a photo of {order} and the box?';
    expect((await decide({ decision: 'ask_customer', question })).body.question).toBe('asked');

    expect(await talk.nextReply()).toContain(question);
    expect(await talk.say('Here is the photo.')).toContain('passed that on');
    await eventually(async () => (await get<ApprovalView>(path)).question === 'answered');
    await talk.reaches('awaiting_review');
    expect(JSON.stringify(await api.trace(talk.caseId))).not.toMatch(/photo/);
  });

  it.concurrent('who loses a race is told who won', async () => {
    const { order, talk, path } = await inReview();
    const people = await Promise.all(['One', 'Two'].map((name) => signedInPerson(stack, { name })));

    const answers = await Promise.all(
      people.map((person) =>
        person.request('POST', `${path}/decision`, { decision: 'approved', reason }),
      ),
    );
    const { reviews } = await get<ApprovalView>(path);
    expect(reviews).toMatchObject([{ reason, at: expect.any(String) }]);
    expect(answers.filter(({ status }) => status !== 200)).toMatchObject([
      { status: 409, body: { detail: `${reviews[0]!.reviewerName} has already approved this.` } },
    ]);
    await talk.reaches('refunded');
    expect(await sandbox.refunds(order.id)).toHaveLength(1);
  });

  it.concurrent(
    'cannot approve above their limit, their own order, or their own ticket',
    async () => {
      const { order, path } = await inReview();
      const body = { decision: 'approved', reason };
      const limited = await signedInPerson(stack, { limits: { USD: 10_000 } });
      const owner = await signedInPerson(stack, { email: order.customer.email });
      expect(await limited.request('POST', `${path}/decision`, body)).toMatchObject({
        status: 403,
      });
      expect(await owner.request('POST', `${path}/decision`, body)).toMatchObject({ status: 403 });

      const filer = await signedInPerson(stack, { role: 'admin' });
      const { ticket } = new Conversation(
        stack,
        await sandbox.addOrder(anOrder({ priceMinor: 45_000 })),
      );
      const { caseId } = await bodyOf(
        filer.request<{ caseId: string }>('POST', '/v1/tickets', ticket),
      );
      const { id } = await api.pendingApproval(caseId);
      expect(await filer.request('POST', `/v1/approvals/${id}/decision`, body)).toMatchObject({
        status: 403,
        body: { detail: expect.stringContaining('your own request') },
      });
    },
  );

  it.concurrent('claims an approval, until another takes it over', async () => {
    const { order, path, decide } = await inReview();
    const person = await signedInPerson(stack, { name: 'First' });
    await bodyOf(person.request('PUT', `${path}/claim`));
    const list = `/v1/approvals?orderId=${order.id}&claimed=`;

    expect((await person.request('GET', `${list}me`)).body).toMatchObject({ items: [{}] });
    expect(await get(`${list}nobody`)).toMatchObject({ items: [] });
    expect(await decide({ decision: 'rejected' })).toMatchObject({ status: 409 });
    await api.request('PUT', `${path}/claim`, { as: 'reviewer', body: { takeOver: true } });
    expect(await decide({ decision: 'rejected' })).toMatchObject({ status: 200 });
  });

  it.concurrent('decides several at once, and is told of each', async () => {
    const [open, settled] = await Promise.all([inReview(), inReview()]);
    await settled.decide({ decision: 'rejected' });
    const body = { ids: [open.id, settled.id, crypto.randomUUID()], decision: 'approved', reason };
    const statusesFor = async (shop: typeof api) => {
      const { results } = await bodyOf(
        shop.request<BulkOutcome>('POST', '/v1/approvals/decisions', { body }),
      );
      return results.map(({ status }) => status);
    };

    expect(await statusesFor(outlet)).toEqual([404, 404, 404]);
    expect(await statusesFor(api)).toEqual([200, 409, 404]);
    await open.talk.reaches('refunded');
  });

  it.concurrent(
    'overrules a denial, also after the customer has asked something else',
    async () => {
      const order = await sandbox.addOrder(anOrder({ deliveredAt: daysAgo(45) }));
      const talk = new Conversation(stack, order);
      await talk.say(talk.ticket.text);
      await talk.say(`How much tax is on the invoice for order ${order.id}?`);
      const path = `/v1/cases/${talk.caseId}`;
      const grant = () =>
        api.request('POST', `${path}/exception`, { as: 'reviewer', body: { reason } });

      expect((await get<ProposalView>(`${path}/proposal`)).allowsException).toBe(true);
      expect(await grant()).toMatchObject({ status: 202 });
      expect(await talk.nextReply()).toContain('We have refunded $25.00');
      expect(await grant()).toMatchObject({ status: 409 });
      expect(await sandbox.refunds(order.id)).toHaveLength(1);
    },
  );
});

describe('the queue', () => {
  it.concurrent('is filtered, and paged by deadline', async () => {
    const priceMinor = 60_000 + Math.floor(Math.random() * 30_000);
    const ids = [];
    for (const currency of ['CHF', 'CAD', 'CHF']) {
      ids.push((await inReview(anOrder({ priceMinor, currency }))).id);
    }
    const filter = `minAmountMinor=${priceMinor}&maxAmountMinor=${priceMinor}&currency=chf&escalated=false`;
    const page = (more = '') => get<Page<ApprovalView>>(`/v1/approvals?${filter}&limit=1${more}`);

    const first = await page();
    expect(first.items).toMatchObject([{ id: ids[0] }]);
    expect(await page(`&cursor=${first.nextCursor}`)).toMatchObject({
      items: [{ id: ids[2] }],
      nextCursor: null,
    });
    expect((await page(`&rule=${first.items[0]!.recommendation.rules[0]!.id}`)).items).toHaveLength(
      1,
    );
    expect((await page('&rule=no_such_rule')).items).toEqual([]);
  });
});

describe('a case', () => {
  it.concurrent('is found by order, ticket, customer or refund, in its own shop', async () => {
    const order = await sandbox.addOrder(anOrder());
    const talk = new Conversation(stack, order, { customer: order.customer });
    await talk.say(talk.ticket.text);
    const [refund] = (await talk.reaches('refunded')).refunds;
    const { email, id } = order.customer;
    const search = async (key: string, shop = api) => {
      const path = `/v1/cases?q=${encodeURIComponent(key)}&order=newest`;
      return (await bodyOf(shop.request<Page<CaseView>>('GET', path))).items.map(
        (found) => found.id,
      );
    };

    const keys = [
      `#${order.id}`,
      talk.ticket.ticketId,
      email.toUpperCase(),
      id,
      refund!.id,
      refund!.providerRefundId!,
    ];
    for (const key of keys) expect(await search(key)).toEqual([talk.caseId]);
    expect(await search('%')).toEqual([]);
    expect(await search(order.id, outlet)).toEqual([]);
  });
});
