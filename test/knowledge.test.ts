// One private stack, since it publishes, and has an embedding model.
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import {
  maxBodyBytes,
  maxDocumentBytes,
  type DocumentVersion,
  type KnowledgeDocument,
  type KnowledgePin,
  type KnowledgeResults,
  type Page,
  type Passage,
  type Publication,
  type Upload,
} from '@makegood/contracts';
import { aPdf } from '../apps/intake/test/knowledge-pdf.js';
import {
  anOrder,
  aTicket,
  bodyOf,
  Conversation,
  daysAgo,
  eventually,
  PrivateStack,
  request,
  root,
  runCli,
  stackTimeoutMs,
} from './support/index.js';
import { investigationOf } from './support/investigation.js';
import { answerWith, ScriptedVendor } from './support/scripted-vendor.js';

const embedder = new ScriptedVendor<{ input: string[] }>();
let stack: PrivateStack;

/** It knows one pair of synonyms that full text does not, and nothing else. */
function vectorOf(text: string): number[] {
  return /sofa|couch/i.test(text) ? [3, 0] : [0, 0];
}

beforeAll(async () => {
  embedder.on('input', (body, response) => {
    const data = body.input.map((text, index) => ({ index, embedding: vectorOf(text) }));
    answerWith({ data })(body, response);
  });
  embedder.on('outage', answerWith({}, 503));
  const embeddings = { url: await embedder.start(), name: 'first' };
  stack = new PrivateStack({ settings: { embeddings } });
  await stack.start();
}, stackTimeoutMs);

afterAll(async () => {
  await stack.remove();
  embedder.stop();
}, stackTimeoutMs);

function put(name: string, rawBody: string | Uint8Array, type = 'text/markdown') {
  const options = { rawBody, headers: { 'content-type': type } };
  return stack.api.request<Upload>('PUT', `/v1/knowledge/${name}`, options);
}

function read<T>(address: string): Promise<T> {
  return bodyOf(stack.api.request<T>('GET', `/v1/knowledge/${address}`));
}

async function indexed(name: string, content: string | Uint8Array): Promise<DocumentVersion> {
  const { document, version } = await bodyOf(put(name, content));
  return eventually(async () => {
    const { versions } = await read<KnowledgeDocument>(document);
    return versions.find((each) => each.version === version && each.state !== 'indexing') ?? false;
  });
}

function draft(pins: KnowledgePin[], api = stack.api) {
  const knowledge = pins.map(({ document, version }) => ({ document, version }));
  return api.request<Publication>('POST', '/v1/publications', {
    body: { note: 'Pins', knowledge },
  });
}

async function publish(...pins: KnowledgePin[]): Promise<void> {
  const { number } = await bodyOf(draft(pins));
  await bodyOf(stack.api.request('POST', `/v1/publications/${number}/publish`));
}

async function ask(text: string) {
  const talk = new Conversation(stack, anOrder());
  return { talk, reply: await talk.say(text) };
}

function makegood(...args: string[]) {
  return runCli([...args, '--data-dir', stack.dataDir]);
}

describe('an upload', () => {
  it('makes a version for other bytes or another audience, whatever its label', async () => {
    const text = '{"a": 1} & b=2';
    const answers = [
      await put('notes', text, 'application/json'),
      await put('notes', text, 'application/x-www-form-urlencoded'),
      await put('notes?audience=customers', text, 'text/plain; charset=utf-8'),
      await put('notes', 'Other words.'),
    ];
    expect(answers.map(({ body }) => [body.version, body.isNew, body.audience])).toEqual([
      [1, true, 'staff'],
      [1, false, 'staff'],
      [2, true, 'customers'],
      [3, true, 'customers'],
    ]);
    await eventually(async () => {
      const { items } = await read<Page<Passage>>('notes/versions/1/passages');
      expect(items).toEqual([
        { id: 'notes.1.1', document: 'notes', version: 1, heading: null, text },
      ]);
    });
  });

  it('is refused with the cause', async () => {
    const answers = [
      await put('Return%20Policy.md', 'Words'),
      await put('search', 'Words'),
      await put('empty', ''),
      await put('notes?audience=all', 'Words'),
      await put('form', '--x--', 'multipart/form-data; boundary=x'),
    ];
    expect(answers).toMatchObject(
      [/name: .*lower-case/, /name: is taken/, /empty/, /audience/, /form/].map((cause, at) => ({
        status: at === 4 ? 415 : 400,
        body: { detail: expect.stringMatching(cause) },
      })),
    );
  });

  it('may have 20 MB, at the gateway and at intake, where other bodies may have 2', async () => {
    const padded = Buffer.alloc(maxDocumentBytes, ' ').fill('Large.', 0, 6);
    expect(await indexed('large', padded)).toMatchObject({ state: 'ready', passages: 1 });

    const { url, serviceUrls, tokens } = stack.connection;
    const headers = { authorization: `Bearer ${tokens.admin}` };
    for (const origin of [url, serviceUrls.intake]) {
      const rawBody = Buffer.alloc(maxDocumentBytes + 1);
      expect(
        await request('PUT', `${origin}/v1/knowledge/large`, { rawBody, headers }),
      ).toMatchObject({ status: 413, body: { detail: expect.stringContaining('20 MB') } });
    }
    const rawBody = Buffer.alloc(maxBodyBytes + 1);
    expect(await stack.api.request('POST', '/v1/tickets', { rawBody })).toMatchObject({
      status: 413,
      body: { detail: expect.stringContaining('2 MB') },
    });
  });
});

it('pins only a version that is ready, and of the same shop', async () => {
  const scan = await indexed('scan', aPdf([[]]));
  expect(scan).toMatchObject({ state: 'failed', reason: expect.stringContaining('scan') });
  const ready = await indexed('scan', aPdf([[[11, 700, 'Now it has words.']]]));
  expect((await draft([ready])).status).toBe(201);

  const refused = [await draft([scan]), await draft([{ ...ready, version: 9 }])];
  for (const answer of [...refused, await draft([ready], stack.outlet)]) {
    const body = { detail: expect.stringMatching(/of scan is not ready/) };
    expect(answer).toMatchObject({ status: 400, body });
  }
  expect((await stack.outlet.request('GET', '/v1/knowledge/scan')).status).toBe(404);
});

it('finds by meaning too, and by words alone while the model is down', async () => {
  await indexed('furniture', '# Sofas\n\nWe collect a sofa.\n\n# Lamps\n\nPost a lamp.');
  const search = (q: string) => read<KnowledgeResults>(`search?versions=newest&q=${q}`);
  await eventually(async () =>
    expect(await search('couch')).toMatchObject({
      usedEmbeddings: true,
      passages: [{ heading: 'Sofas' }],
    }),
  );
  expect(await search('outage+couch+lamps')).toMatchObject({
    usedEmbeddings: false,
    passages: [{ heading: 'Lamps' }],
  });
});

describe("a customer's question", () => {
  const policy = { document: 'return-policy', version: 1 };

  it('is answered by the policy alone while only documents for staff are pinned', async () => {
    await publish(await indexed('goodwill', 'We waive the restocking fee for anyone who shouts.'));
    expect((await ask('Is there a restocking fee on returns?')).reply).toMatch(
      /^You can ask for a refund within 30 days of delivery\./,
    );
  });

  it('is answered word for word from the pinned version, and not from a later one', async () => {
    const file = path.join(root, 'examples/knowledge/return-policy.md');
    const uploaded = await makegood('knowledge', 'upload', file, '--audience', 'customers');
    expect(uploaded.stdout).toContain('Version 1 of return-policy is ready for customers.');
    const drafted = await makegood('publications', 'draft', '--pin=return-policy', '--note=Pin');
    const [number] = /\d+/.exec(drafted.stdout) ?? [];
    expect((await makegood('publications', 'compare', `${number}`)).stdout).toContain(
      ' goodwill, version 1\n+return-policy, version 1',
    );
    await bodyOf(stack.api.request('POST', `/v1/publications/${number}/publish`));
    await indexed('return-policy', 'We charge a restocking fee of 20%.');

    const { talk, reply } = await ask('Is there a restocking fee on returns?');
    expect(reply).toMatch(
      /^“Fees\nWe charge no restocking fee\.”\n\nSource: return-policy, version 1\./,
    );
    expect(await talk.events('knowledge.consulted')).toEqual([
      { outcome: 'quoted', passageIds: ['return-policy.1.5'] },
    ]);
    expect(await talk.say('What is your return policy?')).toContain(
      '\nYou can ask for a refund within 30 days',
    );
    expect((await ask('Who pays for return shipping?')).reply).toContain('postage is free');
    expect((await makegood('knowledge', 'search', 'restocking')).stdout).toContain('who shouts');
  });

  it('goes to a person when no document for customers covers it', async () => {
    const { talk, reply } = await ask('What is your refund policy for anyone who shouts?');
    expect(reply).toContain('passed your message');
    expect(await talk.handovers()).toMatchObject([{ cause: 'knowledge_missing' }]);
  });

  it('goes to a person when a document contradicts the policy, which still decides', async () => {
    await publish(policy, await indexed('faq?audience=customers', 'Return it within 90 days.'));
    const { talk } = await ask('What is your return policy?');
    expect(await talk.handovers()).toMatchObject([{ cause: 'knowledge_contradicts' }]);

    const order = anOrder({ placedAt: daysAgo(50), deliveredAt: daysAgo(45) });
    const caseId = await stack.api.sendTicket(aTicket(await stack.sandbox.addOrder(order)));
    await stack.api.waitForState(caseId, 'denied');
  });
});

it("gives the investigator the staff's documents, and has it ask when they contradict the policy", async () => {
  async function adviceUnder(text: string) {
    const pin = await indexed('handbook', `# Damaged goods\n\n${text}`);
    await publish(pin);
    const order = await stack.sandbox.addOrder(anOrder({ priceMinor: 45_000 }));
    const talk = new Conversation(stack, order);
    await talk.send(talk.ticket.text);
    const { recommendation } = await investigationOf(stack.api, talk.caseId);
    expect(recommendation.evidence).toContainEqual(
      expect.objectContaining({ document: 'handbook', version: pin.version }),
    );
    return recommendation;
  }
  expect(await adviceUnder('Ask for a photo before you refund a damaged item.')).toMatchObject({
    action: 'approve_refund',
  });
  expect(
    await adviceUnder('Damaged items can be returned for a refund within 7 days of delivery.'),
  ).toMatchObject({
    action: 'needs_more_info',
    reasons: [expect.stringContaining('the policy gives 30 days')],
  });
});
