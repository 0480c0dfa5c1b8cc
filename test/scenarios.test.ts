import { randomInt } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import type { Problem, Publication, Suite } from '@makegood/contracts';
import { orderAt } from '../packages/scenarios/src/format/mocked-orders.js';
import { parseSuite } from '../packages/scenarios/src/index.js';
import { playScenario } from '../packages/scenarios/src/playing/play-scenario.js';
import { example, exampleShop } from '../packages/scenarios/test/example-shop.js';
import {
  anOrder,
  bodyOf,
  Conversation,
  root,
  runCli,
  sharedStack,
  stackTimeoutMs,
  startStack,
  type PrivateStack,
  type TestOrder,
} from './support/index.js';
import { answerWith, ScriptedVendor } from './support/scripted-vendor.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const starter = path.join(root, 'examples/scenarios');
const examplePolicy = path.join(root, 'examples/policy.yaml');
const longerWindow = example('policy.yaml').replace('  days: 30\n', '  days: 45\n');
const folder = mkdtempSync(path.join(tmpdir(), 'makegood-scenarios-'));
afterAll(() => rmSync(folder, { recursive: true }));

describe('a starter scenario ends on the real stack as it does in memory', () => {
  const withoutRefundIds = (text: string): string => text.replace(/re_\w+/g, 're_');

  it.concurrent.each([
    ['refunds', 'Shipping comes back with the whole order'],
    ['refunds', 'A request after the window is refused'],
    ['reviews', 'Only the extra charge of a double payment is refunded'],
    ['conversations', 'A chat asks for the order number, and then for a yes'],
  ])('%s: %s', async (file, name) => {
    const number = String(randomInt(10 ** 11, 10 ** 12));
    const text = example(`scenarios/${file}.yaml`).replace(/ORD\d{4}/g, `ORD${number}`);
    const scenario = parseSuite([{ name: file, text }]).find((it) => it.name === name)!;
    const customer = { id: `c${number}`, email: `customer-${number}@example.com` };
    const now = new Date();
    const mocked = orderAt(now.toISOString(), scenario.orders[0]!, customer);
    const payments = mocked.payments.map((payment) => ({
      ...payment,
      id: `pi_${number}${payment.id}`,
    }));
    const order = await sandbox.addOrder({ ...mocked, payments } as TestOrder);
    const conversation = new Conversation(stack, order, { channel: scenario.channel });

    for (const { customer: message } of scenario.steps) {
      if (typeof message === 'string') await conversation.say(message);
      else await api.decide((await api.pendingApproval(conversation.caseId)).id, 'approved');
    }

    const { failures, state, happenings } = await playScenario(scenario, exampleShop(), now);
    expect(failures).toEqual([]);
    const replies = happenings.filter(({ kind }) => kind === 'reply').map((reply) => reply.text);
    const heard = await sandbox.waitForReplies(conversation.ticket.ticketId, replies.length);
    expect(heard.map(withoutRefundIds)).toEqual(replies.map(withoutRefundIds));
    const { verdict, amountMinor, rules, policyVersion } = state.decision!;
    expect(await conversation.reaches(state.state)).toMatchObject({
      intent: state.intent,
      decision: { verdict, amountMinor, rules, policyVersion },
    });
    const amounts = (refunds: { amountMinor: number }[]) => refunds.map((it) => it.amountMinor);
    expect(amounts(await sandbox.refunds(order.id))).toEqual(
      amounts(happenings.filter(({ kind }) => kind === 'refund')),
    );
  });
});

describe('makegood test', () => {
  it('fails a changed policy without a stack, and writes JUnit', async () => {
    const [policy, junit] = [path.join(folder, 'longer.yaml'), path.join(folder, 'out/junit.xml')];
    writeFileSync(policy, longerWindow);
    const { code, stdout } = await runCli(['test', starter, '--policy', policy, '--junit', junit]);
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /FAIL {2}A request after the window is refused\n.*\n +the state is refunded, not denied/,
    );
    expect(readFileSync(junit, 'utf8')).toMatch(
      /<testsuites name="makegood" tests="\d+" failures="2"/,
    );
  });

  it("counts how often a model passes, under the publication's prompt", async () => {
    const model = new ScriptedVendor<{ messages: { content: string }[] }>();
    const url = await model.start();
    const says = (intent: string) => {
      const content = JSON.stringify({
        intent,
        orderRef: null,
        reason: null,
        items: [],
        confidence: 0.9,
      });
      return answerWith({ choices: [{ finish_reason: 'stop', message: { content } }] });
    };
    model.on('steady', says('human_agent'));
    model.on('wavering', (body, response) =>
      says(model.requestsWith('wavering').length === 2 ? 'other' : 'human_agent')(body, response),
    );
    const scenarios = ['steady', 'wavering', 'unanswered'].map((name) => ({
      name,
      steps: [{ customer: `A person, please (${name})` }],
      expect: { route: 'human_agent' },
    }));
    const file = path.join(folder, 'model.yaml');
    writeFileSync(file, JSON.stringify({ scenarios }));

    const args = ['test', file, '--repeat', '3', '--json', '--data-dir', stack.dataDir];
    const { code, stdout } = await runCli(args, { MAKEGOOD_MODEL_URL: url, MAKEGOOD_MODEL: 'm' });
    model.stop();

    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      passed: 1,
      results: [
        { passes: 3 },
        { passes: 2 },
        { passes: 0, failures: expect.arrayContaining(['the model did not answer']) },
      ],
    });
    const { content } = await bodyOf(api.request<Publication>('GET', '/v1/publications/current'));
    expect(model.requestsWith('steady')[0]!.messages[0]!.content).toBe(content.prompts.classify);
  });
});

describe('makegood suite save', () => {
  const save = (caseId: string, out: string) =>
    runCli(['suite', 'save', caseId, '--out', out, '--data-dir', stack.dataDir]);

  it('makes of a real case a scenario that passes, and names nobody', async () => {
    const order = await sandbox.addOrder(anOrder({ priceMinor: 24_000 }));
    const conversation = new Conversation(stack, order, { subject: 'From Ysolde Brandt' });
    await conversation.say('My mug arrived broken, please refund it.');
    await conversation.say(order.id);
    const { id } = await api.pendingApproval(conversation.caseId);
    const decide = (body: object) =>
      bodyOf(api.request('POST', `/v1/approvals/${id}/decision`, { as: 'reviewer', body }));
    await decide({
      decision: 'ask_customer',
      reason: 'Unclear.',
      question: 'Ysolde, where did it go?',
    });
    await conversation.nextReply();
    await conversation.say(
      'To 12 Larch Road, Exeter EX4 4QJ. My card is 4242 4242 4242 4242, ' +
        `and my address ${order.customer.email}.\n\nKind regards,\nYsolde Brandt\n+44 20 7946 0958`,
    );
    await decide({ decision: 'approved', reason: 'Ysolde sent a photo.', amountMinor: 9000 });
    await conversation.events('reply.sent', 5);

    const file = path.join(folder, 'saved.yaml');
    expect(await save(conversation.caseId, file)).toMatchObject({ code: 0 });
    const text = readFileSync(file, 'utf8');
    expect(text).not.toMatch(
      new RegExp(
        `${order.id.slice(3)}|Ysolde|Brandt|Larch|Exeter|EX4|4242|7946|@|pi_|re_\\w*\\d|ticket-`,
      ),
    );
    const [scenario] = parseSuite([{ name: file, text }]);
    expect(scenario).toMatchObject({
      steps: [
        { subject: 'From [name]' },
        { customer: 'ORD1001' },
        { reviewer: 'asks', question: '[name], where did it go?' },
        { customer: 'To [address]. My card is [card], and my address [email].\n\nKind regards,' },
        { reviewer: 'approves', amount: '90.00' },
      ],
      expect: { state: 'refunded', calls: { refunds: [{ order: 'ORD1001', amount: '90.00' }] } },
    });
    expect((await playScenario(scenario!, exampleShop())).failures).toEqual([]);
  });

  it('keeps nothing of a case that would end otherwise', async () => {
    const order = anOrder();
    // Only the provider's record differs, and a scenario has no way to say so.
    const payments = [{ ...order.payments[0]!, capturedMinor: 2000 }];
    await sandbox.addOrder({ ...order, provider: { payments } });
    const conversation = new Conversation(stack, order);
    await conversation.say(
      `I was charged twice for order ${order.id}. Please refund the duplicate charge.`,
    );
    await conversation.events('reply.sent');

    const file = path.join(folder, 'not-saved.yaml');
    const { code, stderr } = await save(conversation.caseId, file);
    expect([code, existsSync(file)]).toEqual([1, false]);
    expect(stderr).toContain('the rule facts_disagree did not fire');
  });
});

describe('a shop that requires a green suite', () => {
  let own: PrivateStack;
  beforeAll(async () => {
    own = await startStack({ settings: { goLive: { requireSuite: true } } });
  }, stackTimeoutMs);
  afterAll(() => own.remove());

  const post = <Body>(route: string, body = {}) =>
    own.api.request<Body>('POST', `/v1/publications${route}`, { body });
  const draft = async (policy: string) =>
    (await bodyOf(post<Publication>('', { note: 'A change', policy }))).number;
  const upload = (text: string) =>
    own.api.request<Problem>('PUT', '/v1/suite', { body: { files: [{ name: 'a.yaml', text }] } });

  it('publishes only what passes, and can always roll back', async () => {
    const harmless = await draft(`${readFileSync(examplePolicy, 'utf8')}\n# Reworded.\n`);
    const harmful = await draft(longerWindow);
    expect(await post(`/${harmless}/publish`)).toMatchObject({
      status: 409,
      body: { detail: expect.stringContaining('has none') },
    });

    expect(await runCli(['suite', 'upload', starter, '--data-dir', own.dataDir])).toMatchObject({
      code: 0,
    });
    const refused = await post<Problem>(`/${harmful}/publish`);
    expect(refused.status).toBe(409);
    expect(refused.body.detail).toContain(
      '"A request after the window is refused" in refunds.yaml: the state is refunded, not denied',
    );
    expect(await post(`/${harmless}/publish`)).toMatchObject({
      status: 200,
      body: { status: 'in_force' },
    });
    expect(await bodyOf(own.outlet.request<Suite>('GET', '/v1/suite'))).toMatchObject({
      files: [],
      isRequired: false,
    });

    const red =
      'scenarios: [{ name: Red, steps: [{ customer: Hello }], expect: { state: refunded } }]';
    expect(await upload(red)).toMatchObject({ status: 200, body: { scenarios: 1 } });
    expect(await post('/rollback')).toMatchObject({ status: 200, body: { number: 1 } });
  }, 120_000);

  it('refuses a suite with a mistake, or one that is too large', async () => {
    expect(await upload('scenarios:\n  - name: No steps\n')).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining('a.yaml:2: scenarios[0].steps') },
    });
    expect(await upload('#'.repeat(1_000_001))).toMatchObject({ status: 400 });
  });
});
