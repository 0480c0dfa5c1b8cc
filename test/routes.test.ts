// Walks every operation of the OpenAPI documents, so a new route is tried as soon as it exists.
import { randomBytes, randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from '@jest/globals';
import {
  ownerOfPath,
  roleSchema,
  serviceNames,
  type ChatGrant,
  type CreatedKey,
  type Page,
  type Publication,
  type ServiceName,
} from '@makegood/contracts';
import { z } from 'zod';
import {
  anOrder,
  aTicket,
  bodyOf,
  daysAgo,
  eventually,
  sharedStack,
  type Answer,
} from './support/index.js';
import { investigationOf } from './support/investigation.js';
import { payingOn } from './support/paying.js';
import { addPerson } from './support/people.js';
import { sendUnreadableJob } from './support/unreadable-job.js';

type Content = Record<string, { schema: z.core.JSONSchema.JSONSchema }>;

interface Operation {
  operationId: string;
  'x-role': string;
  security: object[];
  parameters: { name: string; in: string; required?: boolean }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

interface Route extends Operation {
  service: ServiceName;
  method: string;
  path: string;
  /** As in `GET /v1/cases/{id}`. */
  name: string;
}

const stack = sharedStack();
const { api, outlet, sandbox } = stack;

function read<T = unknown>(path: string): Promise<T> {
  return bodyOf(api.request<T>('GET', path));
}

async function routesAt(address: string): Promise<Omit<Route, 'service'>[]> {
  type Document = { paths: Record<string, Record<string, Operation>> };
  const { paths } = await bodyOf(api.request<Document>('GET', address, { as: 'nobody' }));
  return Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([verb, operation]) => {
      const method = verb.toUpperCase();
      return { ...operation, method, path, name: `${method} ${path}` };
    }),
  );
}

const routes: Route[] = (
  await Promise.all(
    serviceNames.map(async (service) => {
      const found = await routesAt(`/v1/services/${service}/openapi.json`);
      return found.map((route) => ({ ...route, service }));
    }),
  )
).flat();
const forStaff = routes.filter(({ security }) => security.some((scheme) => 'token' in scheme));

function namesOf(some: { name: string }[]): string[] {
  return [...new Set(some.map(({ name }) => name))].sort();
}

/** The demo shop checks a share of its refunds, so this takes some. */
function aSpotCheck(): Promise<{ id: string }> {
  const refund = async () =>
    api.waitForState(await api.sendTicket(aTicket(await sandbox.addOrder(anOrder()))), 'refunded');
  return eventually(
    async () => {
      const [check] = (await read<Page<{ id: string }>>('/v1/spot-checks')).items;
      if (!check) await Promise.all(Array.from({ length: 20 }, refund));
      return check ?? false;
    },
    { timeoutMs: 120_000 },
  );
}

/** One of each kind of record that the demo shop has. */
async function makeRecords() {
  const order = await sandbox.addOrder(anOrder({ priceMinor: 20_000 }));
  const ticket = aTicket(order);
  const caseId = await api.sendTicket(ticket);
  const { askDespite } = payingOn(stack);
  const paid = await askDespite();
  const unpaid = await askDespite({ fault: 'fail_before_paying', count: 3 });
  const body = { name: `key-${randomUUID()}`, role: 'auditor' };
  const { customer } = ticket;
  const letter = await sendUnreadableJob(stack, 'demo', 'audit');
  await eventually(async () => {
    expect(JSON.stringify(await read('/v1/services/audit/dead-letters'))).toContain(letter.id);
  });
  await eventually(async () => (await api.getCase(caseId)).replies.length > 0);
  await investigationOf(api, caseId);
  const draft = { note: `note-${randomUUID()}` };
  const document = `document-${randomUUID()}`;
  await bodyOf(api.request('PUT', `/v1/knowledge/${document}`, { rawBody: draft.note }));
  return {
    document,
    draft: await bodyOf(api.request<Publication>('POST', '/v1/publications', { body: draft })),
    spotCheck: await aSpotCheck(),
    order,
    ticket,
    caseId,
    letter,
    approval: await api.pendingApproval(caseId),
    refund: (await api.waitForState(paid.caseId, 'refunded')).refunds[0]!,
    leg: (await api.waitForState(unpaid.caseId, 'escalated')).refunds[0]!.legs[0]!,
    person: await addPerson(stack),
    key: await bodyOf(api.request<CreatedKey>('POST', '/v1/keys', { body })),
    chat: await bodyOf(api.request<ChatGrant>('POST', '/v1/chats', { body: { customer } })),
  };
}

let demo: Awaited<ReturnType<typeof makeRecords>>;
beforeAll(async () => {
  demo = await makeRecords();
}, 180_000);

const period = { from: daysAgo(0), to: daysAgo(-1) };
const fileHash = randomBytes(32).toString('hex');

function realIdFor({ path }: Route): string {
  const ids: Record<string, string> = {
    approvals: demo.approval.id,
    cases: demo.caseId,
    'dead-letters': demo.letter.id,
    keys: demo.key.id,
    people: demo.person.id,
    'spot-checks': demo.spotCheck.id,
    'uncertain-actions': demo.leg.id,
  };
  const id = ids[/([^/]+)\/\{id\}/.exec(path)?.[1] ?? ''];
  if (!id) throw new Error(`Add a record of the demo shop for ${path}.`);
  return id;
}

/** Valid, and aimed at the demo shop's records, so that only access can refuse it. */
function bodyFor({ name, requestBody }: Route): unknown {
  if (!requestBody) return undefined;
  const reason = 'Tried from outside.';
  const { customer, ticketId } = demo.ticket;
  const { policy } = demo.draft.content;
  const suite = 'scenarios: [{ name: Hello, steps: [{ customer: Hi }], expect: { calls: null } }]';
  const bodies: Record<string, unknown> = {
    'PATCH /v1/people/{id}': { disabled: true },
    'POST /v1/approvals/decisions': { ids: [demo.approval.id], decision: 'approved', reason },
    'POST /v1/approvals/{id}/decision': { decision: 'approved', reason },
    'POST /v1/backtests': { policy },
    'POST /v1/history': {
      tickets: [{ ticketId, orderId: demo.order.id, requestedAt: period.from }],
    },
    'POST /v1/outcomes': { ticketId, verdict: 'denied' },
    'POST /v1/policy/check': { policy },
    'POST /v1/policy/trial': { policy, case: demo.caseId },
    'POST /v1/publications': { note: reason },
    'POST /v1/publications/{number}/publish': {},
    'POST /v1/publications/rollback': {},
    'POST /v1/spot-checks/{id}/decision': { decision: 'disagreed', reason },
    'POST /v1/cases/{id}/exception': { reason },
    'POST /v1/cases/{id}/signal': { correlationKey: `return:${demo.order.id}`, payload: {} },
    'POST /v1/chats': { customer, chatId: demo.chat.chatId },
    'POST /v1/keys': { name: 'Outlet key', role: 'auditor' },
    'POST /v1/people': { email: demo.person.email, name: 'Outlet reviewer', role: 'reviewer' },
    'POST /v1/reconciliation/repair': period,
    'POST /v1/tickets': { ...demo.ticket, messageId: randomUUID(), author: 'agent' },
    'POST /v1/uncertain-actions/{id}/settlement': { outcome: 'ask_again', reason },
    'PUT /v1/approvals/{id}/claim': { takeOver: true },
    'PUT /v1/controls': { paymentsPaused: false },
    'PUT /v1/knowledge/{name}': reason,
    'PUT /v1/session/password': { password: 'a long enough password' },
    'PUT /v1/suite': { files: [{ name: 'suite.yaml', text: suite }] },
  };
  if (!(name in bodies)) throw new Error(`Add a body for ${name}.`);
  return bodies[name];
}

function addressOf(route: Route, id?: string): string {
  const values: Record<string, string> = { ...period, caseId: demo.caseId, q: demo.order.id };
  const query = route.parameters
    .filter((parameter) => parameter.in === 'query' && parameter.name in values)
    .map(({ name }) => [name, values[name]!] as [string, string]);
  const path = route.path
    .replace('{service}', route.service)
    .replace('{shopId}', 'demo')
    .replace('{number}', String(demo.draft.number))
    .replace('{name}', demo.document)
    .replace('{version}', '1')
    .replace('{fileHash}', fileHash)
    .replace('{id}', () => id ?? realIdFor(route));
  return `${path}?${new URLSearchParams(query).toString()}`;
}

/** Everything that a request could change about the demo shop's records. */
function standing(): Promise<unknown[]> {
  const listed = async (path: string, id: string): Promise<unknown> =>
    (await read<Page<{ id: string }>>(path)).items.find((item) => item.id === id) ?? 'gone';
  return Promise.all([
    read(`/v1/cases/${demo.caseId}/conversation`),
    read(`/v1/cases/${demo.caseId}/proposal`),
    read(`/v1/uncertain-actions/${demo.leg.id}`).then((action) => ({
      ...(action as object),
      // The executor goes on looking by itself.
      attempts: undefined,
    })),
    read('/v1/controls'),
    read('/v1/history'),
    read('/v1/publications'),
    read<{ versions: [] }>(`/v1/knowledge/${demo.document}`).then(
      ({ versions }) => versions.length,
    ),
    listed('/v1/spot-checks', demo.spotCheck.id),
    listed('/v1/people', demo.person.id),
    listed('/v1/keys', demo.key.id),
    listed('/v1/services/audit/dead-letters', demo.letter.id),
    sandbox.refunds(demo.order.id),
  ]);
}

function outcomeOf({ name }: Route, { status, body }: Answer): object {
  return { name, status, body: { ...(body as object), requestId: undefined } };
}

function expectRefusal(route: Route, answer: Answer, status: number, detail: RegExp): void {
  const body = { status, detail: expect.stringMatching(detail) };
  expect(outcomeOf(route, answer)).toMatchObject({ name: route.name, status, body });
}

describe('the OpenAPI documents', () => {
  it('list each route under the service that the public address sends it to', () => {
    const strays = routes.filter(
      ({ path, service }) => ownerOfPath(path.replace('{service}', service)) !== service,
    );
    expect(namesOf(strays)).toEqual([]);
    expect(namesOf(forStaff)).toEqual(expect.arrayContaining(['POST /v1/tickets']));
  });

  it('are served as one, whose operations have ids of their own', async () => {
    const merged = await routesAt('/v1/openapi.json');
    expect(namesOf(merged)).toEqual(namesOf(routes));
    expect(new Set(merged.map(({ operationId }) => operationId)).size).toBe(merged.length);
  });

  it('declare every parameter of a path', () => {
    for (const { name, path, parameters } of routes) {
      const declared = parameters.filter((parameter) => parameter.in === 'path');
      const names = declared.map((parameter) => `{${parameter.name}}`).sort();
      expect([name, names]).toEqual([name, (path.match(/\{\w+\}/g) ?? []).sort()]);
    }
  });

  it('describe the bodies that are taken, and the answers that are given', async () => {
    for (const route of forStaff) {
      const taken = route.requestBody?.content['application/json']?.schema;
      if (taken) z.fromJSONSchema(taken).parse(bodyFor(route));
      if (route.method !== 'GET') continue;
      const given = route.responses['200']!.content!['application/json']!.schema;
      const { error } = z.fromJSONSchema(given).safeParse(await read(addressOf(route)));
      expect([route.name, error?.issues]).toEqual([route.name, undefined]);
    }
  });
});

describe('every route', () => {
  let before: unknown[];
  beforeAll(async () => {
    before = await standing();
  });

  it("needs a staff member's token, except these", () => {
    const others = routes.filter((route) => !forStaff.includes(route));
    expect(Object.fromEntries(others.map((route) => [route.name, route['x-role']]))).toEqual({
      'GET /v1/chat': 'chat_token',
      'GET /v1/chat/events': 'chat_token',
      'POST /v1/chat/messages': 'chat_token',
      'POST /v1/webhooks/{shopId}/generic': 'signature',
      'POST /v1/webhooks/{shopId}/slack': 'signature',
      'POST /v1/webhooks/{shopId}/stripe': 'signature',
      'GET /v1/services/{service}/openapi.json': 'unguarded',
      'GET /v1/session/options': 'unguarded',
      'GET /v1/session/sso/{shopId}': 'unguarded',
      'GET /v1/session/sso/{shopId}/callback': 'unguarded',
      'POST /v1/session': 'unguarded',
    });
  });

  it("for staff refuses no token, an unknown one and a customer's", async () => {
    for (const route of forStaff) {
      for (const token of [undefined, 'not-a-token', 'mgk_unknown', demo.chat.token]) {
        const headers = token ? { authorization: `Bearer ${token}` } : undefined;
        const options = { as: 'nobody', headers, body: bodyFor(route) } as const;
        const answer = await api.request(route.method, addressOf(route), options);
        expectRefusal(route, answer, 401, /token/);
      }
    }
    expect(await standing()).toEqual(before);
  }, 120_000);

  it('for one role refuses each other role', async () => {
    for (const route of forStaff.filter((each) => each['x-role'] !== 'any_role')) {
      for (const as of roleSchema.options) {
        if (as === 'admin' || as === route['x-role']) continue;
        if (route['x-role'] === 'staff' && as !== 'integration') continue;
        const options = { as, body: bodyFor(route) };
        const answer = await api.request(route.method, addressOf(route), options);
        expectRefusal(route, answer, 403, /role/);
      }
    }
    expect(await standing()).toEqual(before);
  }, 120_000);

  it("for a chat or a webhook refuses no token, and an admin's", async () => {
    const checking = routes.filter((route) => /chat_token|signature/.test(route['x-role']));
    for (const route of checking) {
      for (const as of ['nobody', 'admin'] as const) {
        const body = route.method === 'GET' ? undefined : { ...demo.ticket, author: 'agent' };
        const answer = await api.request(route.method, addressOf(route), { as, body });
        // The sandbox has no Slack. Its own test tries that route.
        if (route.path.endsWith('/slack')) expectRefusal(route, answer, 404, /set up/);
        else expectRefusal(route, answer, 401, /token|signature/i);
      }
    }
    expect(await standing()).toEqual(before);
  });

  it("shows and changes nothing of one shop's for another shop's admin", async () => {
    const { approval, caseId, chat, key, leg, letter, order, person, refund } = demo;
    const secrets = [caseId, chat.caseId, key.id, leg.id, letter.id, order.id, person.id];
    secrets.push(
      refund.id,
      refund.orderId,
      refund.providerRefundId!,
      demo.draft.note,
      demo.spotCheck.id,
    );
    for (const route of forStaff) {
      const ask = (id?: string): Promise<Answer> =>
        outlet.request(route.method, addressOf(route, id), { body: bodyFor(route) });
      const answer = await ask();
      const text = JSON.stringify(answer.body);
      const sent = JSON.stringify(bodyFor(route) ?? '');
      const shown = [approval.id, ...secrets].filter((id) => text.includes(id));
      const revealed = shown.filter((id) => !sent.includes(id));
      expect([route.name, revealed]).toEqual([route.name, []]);
      // A request that is refused as malformed has proved nothing.
      const isMalformed = answer.status === 400 && route.name !== 'DELETE /v1/session';
      expect([route.name, isMalformed || answer.status >= 500]).toEqual([route.name, false]);
      if (!route.path.includes('{id}')) continue;
      expect(outcomeOf(route, answer)).toMatchObject({ name: route.name, status: 404 });
      expect(outcomeOf(route, answer)).toEqual(outcomeOf(route, await ask(randomUUID())));
    }
    expect(await standing()).toEqual(before);
  }, 120_000);
});
