import { createHmac, randomInt } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import type { ApprovalView, NewPerson } from '@makegood/contracts';
import pg from 'pg';
import { FakeSlack, type SlackPost } from './support/fake-slack.js';
import {
  anOrder,
  aTicket,
  bodyOf,
  eventually,
  stackTimeoutMs,
  startStack,
  type PrivateStack,
} from './support/index.js';
import { addPerson } from './support/people.js';

const slack = new FakeSlack();
const signingSecret = 'a signing secret for tests';
const channel = 'C0REFUNDS';
let apiUrl: string;
let stack: PrivateStack;

beforeAll(async () => {
  apiUrl = await slack.start();
  const secrets = { botToken: '${SLACK_TOKEN}', signingSecret: '${SLACK_SECRET}' };
  stack = await startStack({
    settings: { slack: { teamId: 'T0SHOP', channel, apiUrl, timeoutMs: 4000, ...secrets } },
    env: { SLACK_TOKEN: slack.botToken, SLACK_SECRET: signingSecret },
  });
}, stackTimeoutMs);

afterAll(async () => {
  slack.stop();
  await stack?.remove();
}, stackTimeoutMs);

async function member(changes: Partial<NewPerson> = {}) {
  const slackUserId = `U${randomInt(10 ** 9)}`;
  return { ...(await addPerson(stack, { ...changes, slackUserId })), slackUserId };
}

async function waiting(priceMinor = 20_000, words = '') {
  const order = await stack.sandbox.addOrder(anOrder({ priceMinor }));
  const ticket = aTicket(order);
  const caseId = await stack.api.sendTicket({ ...ticket, text: `${ticket.text}. ${words}` });
  const { id } = await stack.api.pendingApproval(caseId);
  return {
    id,
    order,
    caseId,
    approval: () => bodyOf(stack.api.request<ApprovalView>('GET', `/v1/approvals/${id}`)),
    /** Waits until its one message has these words. */
    shown: (expected = 'Refund of') =>
      eventually(() => {
        const posts = slack.messagesWith(caseId);
        expect(posts.map((post) => JSON.stringify(post))).toEqual([
          expect.stringContaining(expected),
        ]);
        return posts[0]!;
      }),
    paid: async () => (await stack.sandbox.refunds(order.id)).map((each) => each.amountMinor),
  };
}

function buttonsOf({ blocks }: SlackPost) {
  return blocks.flatMap(({ elements }) => elements ?? []);
}

function press(
  post: SlackPost,
  action: string,
  user: string,
  { team = 'T0SHOP', secret = signingSecret, shop = 'demo', ageSeconds = 0 } = {},
) {
  const payload = {
    type: 'block_actions',
    team: { id: team },
    user: { id: user, username: 'a name + more & é' },
    channel: { id: channel },
    response_url: `${apiUrl}/response-url`,
    actions: buttonsOf(post).filter((button) => button.action_id === action),
  };
  const rawBody = new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
  const sentAt = String(Math.floor(Date.now() / 1000) - ageSeconds);
  const signature = createHmac('sha256', secret).update(`v0:${sentAt}:${rawBody}`).digest('hex');
  const headers = {
    'content-type': 'application/x-www-form-urlencoded',
    'x-slack-request-timestamp': sentAt,
    'x-slack-signature': `v0=${signature}`,
  };
  return stack.api.request('POST', `/v1/webhooks/${shop}/slack`, {
    as: 'nobody',
    rawBody,
    headers,
  });
}

async function expectRefused(post: SlackPost, action: string, user: string, words: string) {
  expect(await press(post, action, user)).toMatchObject({ status: 200, body: '' });
  await eventually(() => {
    const told = slack.ephemeral.filter((notice) => notice.user === user);
    expect(told.map(({ blocks }) => blocks[0]!.text!.text)).toContainEqual(
      expect.stringContaining(words),
    );
  });
}

describe('a review in Slack', () => {
  it.concurrent("is posted without the customer's words, and paid once by its button", async () => {
    const review = await waiting(20_000, 'Zebra <!channel> *now*');
    const reviewer = await member({ name: 'Sam <!here>' });
    const post = await review.shown(`Refund of USD 200.00 on order ${review.order.id}`);
    expect(post.channel).toBe(channel);
    expect(JSON.stringify(post)).not.toMatch(/Zebra|example\.com/);
    expect(buttonsOf(post)).toMatchObject([
      { text: { text: 'Approve USD 200.00' } },
      { text: { text: 'Reject' } },
      { url: `${stack.connection.url}/cases/${review.caseId}` },
    ]);

    expect((await press(post, 'open', reviewer.slackUserId)).status).toBe(200);
    expect((await review.approval()).reviews).toEqual([]);
    await press(post, 'approved', reviewer.slackUserId);
    await stack.api.waitForState(review.caseId, 'refunded');
    await expectRefused(post, 'approved', reviewer.slackUserId, 'has already approved');

    expect(await review.paid()).toEqual([20_000]);
    expect((await review.approval()).reviews).toMatchObject([{ reviewer: reviewer.id }]);
    expect(buttonsOf(await review.shown('Approved by Sam'))).toMatchObject([{ action_id: 'open' }]);
    expect(JSON.stringify(slack.calls)).not.toContain('<');
    expect(slack.calls.map(({ method }) => method)).not.toContain('response-url');
    await eventually(async () =>
      expect(await stack.api.waitForEvents(review.caseId, 'outside.called')).toContainEqual(
        expect.objectContaining({ call: 'slack_post', outcome: 'answered' }),
      ),
    );
  });

  it.concurrent('is rejected by its button', async () => {
    const review = await waiting();
    await press(await review.shown(), 'rejected', (await member({ name: 'Kim' })).slackUserId);
    await stack.api.waitForState(review.caseId, 'denied');
    await review.shown('Rejected by Kim');
    expect(await review.paid()).toEqual([]);
  });

  it.concurrent('needs two people, and approves only the amount that it showed', async () => {
    const review = await waiting(150_000);
    const { slackUserId } = await member();
    const stale = await review.shown('It needs two people');
    const body = { decision: 'approved', reason: 'Private note.', amountMinor: 120_000 };
    await bodyOf(stack.api.request('POST', `/v1/approvals/${review.id}/decision`, { body }));

    await expectRefused(stale, 'approved', slackUserId, 'The amount is now USD 1200.00');
    await press(await review.shown('Approve USD 1200.00'), 'approved', slackUserId);
    await stack.api.waitForState(review.caseId, 'refunded');
    expect(await review.paid()).toEqual([120_000]);
    expect(JSON.stringify(slack.calls)).not.toContain('Private note');
  });

  it.concurrent('takes no decision from someone who may not make it', async () => {
    const review = await waiting(150_000);
    const post = await review.shown();
    const disabled = await member();
    await stack.api.request('PATCH', `/v1/people/${disabled.id}`, { body: { disabled: true } });
    const elsewhere = { email: 'a@example.com', name: 'A', role: 'admin', slackUserId: 'U0OUTLET' };
    await bodyOf(stack.outlet.request('POST', '/v1/people', { body: elsewhere }));
    const refused = [
      [{ slackUserId: 'U0STRANGER' }, 'No active Makegood account'],
      [elsewhere, 'No active Makegood account'],
      [disabled, 'No active Makegood account'],
      [await member({ role: 'auditor' }), 'reviewer role'],
      [await member({ limits: { USD: 10_000 } }), 'above your limit'],
      [await member({ email: review.order.customer.email }), 'your own request'],
    ] as const;
    for (const [{ slackUserId }, words] of refused) {
      await expectRefused(post, 'approved', slackUserId, words);
    }
    expect((await review.approval()).reviews).toEqual([]);

    const { slackUserId } = await member();
    await press(post, 'approved', slackUserId);
    await review.shown('It needs a second person');
    await expectRefused(post, 'approved', slackUserId, 'You have approved it');
    expect(await review.approval()).toMatchObject({ status: 'pending', reviews: [{}] });
  });

  it.concurrent("takes only what the shop's own workspace has just signed", async () => {
    const review = await waiting();
    const post = await review.shown();
    const { slackUserId } = await member();
    const changes = [{ secret: 'other' }, { ageSeconds: 600 }, { team: 'T0X' }, { shop: 'outlet' }];
    const answers = changes.map((change) => press(post, 'approved', slackUserId, change));
    expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([401, 401, 403, 404]);
    expect((await review.approval()).reviews).toEqual([]);
  });

  it.concurrent('is posted again if its message was deleted while it waits', async () => {
    const review = await waiting();
    const { ts } = await review.shown();
    slack.messages.delete(ts!);
    await stack.api.decide(review.id, 'needs_review');
    expect((await review.shown('passed on to a senior')).ts).not.toBe(ts);
  });
});

it('Slack gets its answer while a decision is held up, and the decision goes on', async () => {
  const review = await waiting();
  const post = await review.shown();
  const { slackUserId } = await member();
  const client = new pg.Client(stack.connection.servers.databaseUrl);
  await client.connect();
  try {
    await client.query('BEGIN; LOCK TABLE approval.people');
    expect((await press(post, 'approved', slackUserId)).status).toBe(200);
    expect((await review.approval()).status).toBe('pending');
  } finally {
    await client.end();
  }
  await stack.api.waitForState(review.caseId, 'refunded');
});

describe('while Slack fails', () => {
  afterEach(() => {
    slack.outage = undefined;
  });

  it('a refund is decided and paid, and its message catches up later', async () => {
    const review = await waiting();
    await review.shown();
    slack.outage = 'hang';
    await stack.api.decide(review.id, 'approved');
    await stack.api.waitForState(review.caseId, 'refunded');
    expect(await review.paid()).toEqual([20_000]);
    await review.shown('It needs a reviewer');

    slack.outage = undefined;
    await review.shown('Approved by demo-reviewer');
  });

  it('a review waits as usual, and is posted once when Slack is back', async () => {
    slack.outage = 'refusal';
    const review = await waiting();
    const tries = () => slack.calls.filter(({ body }) => JSON.stringify(body).includes(review.id));
    for (const next of ['error', 'rate_limit', undefined] as const) {
      const seen = tries().length;
      await eventually(() => tries().length > seen);
      slack.outage = next;
    }
    await review.shown();

    const view = await stack.api.getCase(review.caseId);
    expect(view).toMatchObject({ state: 'awaiting_review', escalation: null });
    const letters = await stack.api.request('GET', '/v1/services/approval/dead-letters');
    expect(letters.body).toMatchObject({ items: [] });
    expect(stack.log('approval')).toContain('not_in_channel');
    expect(stack.log('approval')).not.toContain(slack.botToken);
  }, 120_000);
});
