// One private stack, with a collector, a model, debug logs, and a tight rate limit on the demo shop.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { attribute, FakeCollector, lineOf } from './support/fake-collector.js';
import {
  anOrder,
  aTicket,
  bodyOf,
  eventually,
  PrivateStack,
  request,
  runCli,
  stackTimeoutMs,
  testProfile,
} from './support/index.js';
import { allQueries, namesIn, scrape, type Series } from './support/monitoring.js';
import { answerWith, ScriptedVendor } from './support/scripted-vendor.js';
import { sendUnreadableJob } from './support/unreadable-job.js';
import { WebhookReceiver } from './support/webhook-receiver.js';

const collector = new FakeCollector();
const model = new ScriptedVendor<unknown>();
const modelKey = 'key-of-the-model';
/** In everything that a customer or a reviewer writes here. */
const words = 'Zanzibar';
const callersTrace = { traceId: 'ab'.repeat(16), spanId: 'cd'.repeat(8) };
let stack: PrivateStack;

async function scrapeAll(): Promise<Series[]> {
  return (await Promise.all(Object.values(stack.connection.serviceUrls).map(scrape))).flat();
}

function expectMetric(name: string, labels: Series['labels'], value: unknown): Promise<void> {
  const wanted = { name, labels: expect.objectContaining(labels), value };
  const named = async () => (await scrapeAll()).filter((series) => series.name === name);
  return eventually(async () => expect(await named()).toContainEqual(wanted), { everyMs: 300 });
}

async function ticketAbout(priceMinor: number, more = '') {
  const order = await stack.sandbox.addOrder(anOrder({ priceMinor }));
  const ticket = aTicket(order);
  return { order, ticket: { ...ticket, text: `${ticket.text}. Greetings from ${words}${more}` } };
}

beforeAll(async () => {
  const pricePerMillionTokens = { input: 2, output: 10 };
  const url = await model.start();
  stack = new PrivateStack({
    env: { ...(await collector.start()), MAKEGOOD_LOG_LEVEL: 'debug', MODEL_KEY: modelKey },
    settings: {
      model: { url, name: 'scripted', apiKey: '${MODEL_KEY}', pricePerMillionTokens },
      rateLimit: { requestsPerSecond: 0.5, burst: 3 },
      payments: { timeoutMs: 120_000 },
      waiting: { reviewHours: 0.0001 },
    },
  });
  await stack.start();
}, stackTimeoutMs);

afterAll(async () => {
  await stack.remove();
  model.stop();
  collector.stop();
}, stackTimeoutMs);

describe('a trace', () => {
  it('follows a case through a review and a second message', async () => {
    const { outlet } = stack;
    const { order, ticket } = await ticketAbout(25_000);
    // A webhook that overtook the send's answer would be the outcome's parent.
    await stack.sandbox.addFault(order.id, 'pay_without_webhook');
    const headers = { traceparent: `00-${callersTrace.traceId}-${callersTrace.spanId}-01` };
    const sent = outlet.request<{ caseId: string }>('POST', '/v1/tickets', {
      body: ticket,
      headers,
    });
    const reviewedCase = (await bodyOf(sent)).caseId;
    const { id } = await outlet.pendingApproval(reviewedCase);
    const body = { decision: 'approved', reason: `Known to us in ${words}` };
    await bodyOf(outlet.request('POST', `/v1/approvals/${id}/decision`, { as: 'reviewer', body }));
    await outlet.waitForState(reviewedCase, 'refunded');
    await outlet.sendWebhook({
      ...ticket,
      messageId: 'second',
      text: `A person, please, in ${words}`,
    });
    await outlet.waitForState(reviewedCase, 'escalated');

    const spans = await eventually(() => {
      const spans = collector.spansOf(reviewedCase);
      const lines = spans.map((span) => lineOf(span, spans).join(' > '));
      for (const line of [
        /^intake: case > intake: POST \/v1\/tickets > intake: process read-messages > order-reader: process read-order > policy-engine: process order.read > approval: process refund.decided$/,
        /^intake: case > approval: POST \/v1\/approvals\/:id\/decision > .*refund-executor: process execute-refund > .*call provider send$/,
        /execute-refund > .*audit: process refund.succeeded$/,
        /^intake: case > intake: POST \/v1\/webhooks\/\S+ > intake: process read-messages$/,
        /order-reader: send order.read$/,
      ]) {
        expect(lines).toContainEqual(expect.stringMatching(line));
      }
      return spans;
    });
    const named = (name: string) => spans.find((span) => span.name === name)!;
    const traceIds = new Set(spans.map(({ traceId }) => traceId));
    expect([...traceIds]).toEqual([reviewedCase.replaceAll('-', '')]);
    expect(named('POST /v1/tickets').links).toMatchObject([callersTrace]);
    expect(attribute(named('send order.read'), 'messaging.system')).toBe(
      testProfile === 'full' ? 'kafka' : 'bullmq',
    );
  }, 120_000);
});

describe('metrics', () => {
  it('show a refund in doubt while the provider does not answer, and then its outcome', async () => {
    const { order, ticket } = await ticketAbout(2500);
    const shop = { shop: 'demo' };
    const pause = await stack.sandbox.pause(order.id, 'before_paying');
    await stack.api.sendWebhook(ticket);

    await expectMetric('makegood_refunds_in_doubt', shop, 1);
    await expectMetric('makegood_refund_in_doubt_age_seconds', shop, expect.not.closeTo(0));
    await pause.release();

    await expectMetric('makegood_refunds_in_doubt', shop, 0);
    await expectMetric('makegood_case_moves_total', { ...shop, state: 'refunded' }, 1);
  }, 120_000);

  it('count failed sends, and the uncertain action that they end in', async () => {
    const { order, ticket } = await ticketAbout(2500);
    const shop = { shop: 'outlet' };
    await stack.sandbox.addFault(order.id, 'fail_before_paying', 3);
    const caseId = await stack.outlet.sendTicket(ticket);

    await expectMetric('makegood_uncertain_actions', shop, 1);
    await expectMetric('makegood_refunds_in_doubt', shop, 0);
    await expectMetric('makegood_call_errors_total', { ...shop, call: 'send' }, 3);
    await expectMetric('makegood_refunds_total', { ...shop, outcome: 'unresolved' }, 1);
    await stack.outlet.waitForState(caseId, 'escalated');
    // The first test's second message has gone to a person too.
    await expectMetric('makegood_case_moves_total', { ...shop, state: 'escalated' }, 2);
  }, 120_000);

  it("count a model's cost, an overdue review and a dead letter, each for its own shop", async () => {
    const { order, ticket } = await ticketAbout(25_000, ', priced');
    const reading = { intent: 'refund_request', orderRef: order.id, reason: 'damaged' };
    const content = JSON.stringify({ ...reading, items: [], confidence: 1 });
    const choices = [{ message: { content }, finish_reason: 'stop' }];
    const usage = { prompt_tokens: 300, completion_tokens: 40 };
    model.on('priced', (body, response) => {
      const isReading = JSON.stringify(body).includes('response_format');
      (isReading ? answerWith({ choices, usage }) : answerWith({}, 400))(body, response);
    });
    await stack.api.sendWebhook(ticket);
    await sendUnreadableJob(stack, 'demo', 'order-reader');

    await expectMetric('makegood_model_cost_total', { shop: 'demo', model: 'scripted' }, 0.001);
    await expectMetric('makegood_reviews_overdue', { shop: 'demo' }, 1);
    await expectMetric('makegood_reviews_overdue', { shop: 'outlet' }, 0);
    await expectMetric('makegood_dead_letters', { shop: 'demo', service: 'order-reader' }, 1);
  }, 120_000);

  it('show a webhook that its endpoint refuses', async () => {
    const { outlet } = stack;
    const receiver = await new WebhookReceiver().start();
    receiver.answer = (response) => response.writeHead(500).end();
    await receiver.register(outlet, { types: ['case.answered'] });
    await outlet.sendTicket(aTicket(anOrder(), { text: 'What is your return policy?' }));

    await expectMetric('makegood_webhooks_pending', { shop: 'outlet' }, 1);
    await expectMetric(
      'makegood_webhook_pending_age_seconds',
      { shop: 'outlet' },
      expect.not.closeTo(0),
    );
    await expectMetric('makegood_webhooks_pending', { shop: 'demo' }, 0);

    await receiver.stop(outlet);
    await expectMetric('makegood_webhooks_pending', { shop: 'outlet' }, 0);
  }, 120_000);

  it('include every metric and label that an alert or the dashboard uses', async () => {
    await eventually(async () => {
      const series = await scrapeAll();
      const missing = allQueries().flatMap((query) => {
        const { metrics, labels } = namesIn(query);
        const has = (metric: string, label: string): boolean =>
          series.some(({ name, labels }) => name === metric && label in labels);
        return metrics.flatMap((metric) =>
          ['job', ...labels].flatMap((label) => (has(metric, label) ? [] : `${metric}{${label}}`)),
        );
      });
      expect(missing).toEqual([]);
    });
  });

  it('are not served by the public origin', async () => {
    for (const route of ['/metrics', '/v1/services/intake/metrics', '/v1/cases/../../metrics']) {
      const { body } = await request('GET', stack.connection.url + route);
      expect(JSON.stringify(body)).not.toContain('makegood_');
    }
  });
});

describe('a key that asks too fast', () => {
  it('gets 429 with Retry-After, while other keys and shops go on, and the CLI waits', async () => {
    const { api, outlet, connection } = stack;
    const askOften = (client: typeof api) =>
      Promise.all(Array.from({ length: 30 }, () => client.request('GET', '/v1/approvals')));
    const refused = (await askOften(api)).filter(({ status }) => status !== 200);

    expect(refused[0]).toMatchObject({
      status: 429,
      body: { detail: 'A key may make 0.5 requests a second, after a burst of 3.' },
    });
    expect(refused[0]?.headers.get('retry-after')).toMatch(/^[12]$/);
    expect((await api.request('GET', '/v1/approvals', { as: 'reviewer' })).status).toBe(200);
    expect((await askOften(outlet)).filter(({ status }) => status !== 200)).toEqual([]);
    const args = ['approvals', 'list', `--url=${connection.url}`];
    expect(await runCli(args, { MAKEGOOD_TOKEN: connection.tokens.admin })).toMatchObject({
      code: 0,
    });
  });
});

function stringsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(value as object).flatMap(stringsIn);
}

it('logs, spans and metrics hold no secret and nothing of a customer, after bad traffic too', async () => {
  const { api, outlet } = stack;
  const { ticket } = await ticketAbout(2500, ', echoed');
  model.on('echoed', (body, response) => {
    const message = `${modelKey} may not send ${JSON.stringify(body)}`;
    answerWith({ error: { message } }, 401)(body, response);
  });
  await api.sendWebhook(ticket);
  const answers = await Promise.all([
    outlet.request('POST', '/v1/tickets', { rawBody: `{"text": ${words}` }),
    outlet.request('POST', '/v1/tickets', { body: { ...ticket, channel: words } }),
    outlet.request('POST', '/v1/webhooks/outlet/generic', { body: ticket }),
    outlet.request('POST', '/v1/session', {
      body: { email: ticket.customer.email, password: words },
    }),
    outlet.request('GET', `/v1/cases/${words}`),
    outlet.request('GET', `/v1/cases/%E0%A4${words}`),
    outlet.request('GET', `/v1/tickets/${words}/none?q=${words}`),
    outlet.request('GET', `/v1/approvals?cursor=${words}`),
    outlet.request('GET', '/v1/approvals', { headers: { authorization: `Bearer mgk_${words}` } }),
  ]);
  expect(answers.filter(({ status }) => status < 400 || status >= 500)).toEqual([]);
  await stack.sandbox.waitForReplies(ticket.ticketId);
  const metrics = JSON.stringify(await scrapeAll());
  // Stopping writes the last lines, and exports the last spans.
  await stack.stop();

  const read = (...file: string[]): string =>
    readFileSync(path.join(stack.dataDir, ...file), 'utf8');
  const logs = readdirSync(path.join(stack.dataDir, 'logs')).map((name) => read('logs', name));
  const everything = [...logs, stack.up.output(), metrics, JSON.stringify(collector.everything)];
  const secrets = [modelKey, ...stringsIn(JSON.parse(read('secrets.json')))];
  const telling = [words, 'arrived broken', '@example.com', ...secrets];
  expect(model.requestsWith('echoed')).not.toEqual([]);
  expect(logs.join()).toContain('a message failed');
  expect(telling.filter((text) => everything.some((each) => each.includes(text)))).toEqual([]);
  // The last defence was not needed.
  expect(logs.join()).not.toMatch(/\[(secret|address)\]/);
}, 120_000);
