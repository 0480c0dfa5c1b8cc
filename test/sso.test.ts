import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import Provider from 'oidc-provider';
import { PrivateStack, stackTimeoutMs } from './support/index.js';
import { addPerson } from './support/people.js';

const server = createServer();
const clientSecret = 'a client secret for this test';
const accounts = new Map<string, { email: string; email_verified: boolean }>();
let stack: PrivateStack;

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  stack = new PrivateStack({
    settings: { sso: { issuer, clientId: 'makegood', clientSecret: '${SSO_SECRET}' } },
    env: { SSO_SECRET: clientSecret },
  });
  await stack.start();

  const redirectUri = `${stack.connection.url}/v1/session/sso/demo/callback`;
  // It warns of each of its development defaults, which are what this test wants.
  for (const level of ['warn', 'info'] as const) jest.spyOn(console, level).mockReturnValue();
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'makegood', client_secret: clientSecret, redirect_uris: [redirectUri] }],
    claims: { email: ['email', 'email_verified'] },
    findAccount: (_: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, ...accounts.get(sub) }),
    }),
  });
  server.on('request', provider.callback());
}, stackTimeoutMs);

afterAll(async () => {
  await stack.remove();
  server.close().closeAllConnections();
}, stackTimeoutMs);

/** Keeps cookies, and follows no redirect by itself. */
class Visitor {
  readonly #cookies = new Map<string, string>();

  async open(url: string, form?: Record<string, string>): Promise<Response> {
    const response = await fetch(url, {
      method: form ? 'POST' : 'GET',
      body: form && new URLSearchParams(form),
      headers: { cookie: [...this.#cookies.values()].join('; ') },
      redirect: 'manual',
    });
    for (const cookie of response.headers.getSetCookie()) {
      this.#cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
    }
    return response;
  }

  /** Fills in the provider's own forms, and gives the address to which it sends the browser back. */
  async signInAtProvider(login: string): Promise<string> {
    let url = `${stack.connection.url}/v1/session/sso/demo`;
    while (!url.includes('/callback?')) {
      let response = await this.open(url);
      const [, prompt] = /name="prompt" value="(\w+)"/.exec(await response.text()) ?? [];
      if (prompt) response = await this.open(url, { prompt, login, password: 'any' });
      if (!response.headers.has('location')) throw new Error(`${url} answered ${response.status}`);
      url = new URL(response.headers.get('location')!, url).href;
    }
    return url;
  }

  async comeBack(callback: string) {
    const landing = (await this.open(callback)).headers.get('location');
    const session = await this.open(`${stack.connection.url}/v1/session`);
    return { landing, status: session.status, session: await session.json() };
  }
}

async function signOn(login: string, email: string, isVerified = true) {
  accounts.set(login, { email, email_verified: isVerified });
  const visitor = new Visitor();
  return visitor.comeBack(await visitor.signInAtProvider(login));
}

const unknown = { landing: '/sign-in#error=unknown_person', status: 401 };

describe('single sign-on', () => {
  it('signs in a person whom an admin has added, and then nobody else with that address', async () => {
    const { id, email } = await addPerson(stack);

    expect(await signOn('first', email.toUpperCase())).toMatchObject({
      landing: '/',
      session: { id, role: 'reviewer', password: 'unavailable' },
    });
    expect(await signOn('successor', email)).toMatchObject(unknown);
    expect(stack.log('approval')).not.toContain(clientSecret);
  });

  it('refuses a stranger, an address that is not verified, and a disabled person', async () => {
    const { id, email } = await addPerson(stack);

    expect(await signOn('stranger', 'stranger@example.net')).toMatchObject(unknown);
    expect(await signOn('second', email, false)).toMatchObject(unknown);
    await stack.api.request('PATCH', `/v1/people/${id}`, { body: { disabled: true } });
    expect(await signOn('second', email)).toMatchObject(unknown);
  });

  it('refuses an answer that another browser asked for', async () => {
    accounts.set('third', { email: (await addPerson(stack)).email, email_verified: true });
    const callback = await new Visitor().signInAtProvider('third');
    const other = new Visitor();
    await other.open(`${stack.connection.url}/v1/session/sso/demo`);

    expect(await other.comeBack(callback)).toMatchObject({
      landing: '/sign-in#error=failed',
      status: 401,
    });
  });
});
