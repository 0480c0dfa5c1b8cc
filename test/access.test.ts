import { describe, expect, it } from '@jest/globals';
import type { CreatedKey, Role } from '@makegood/contracts';
import { anOrder, aTicket, bodyOf, request, sharedStack } from './support/index.js';
import {
  addPerson,
  linkOf,
  signedInPerson,
  signIn,
  trySignIn,
  type Session,
} from './support/people.js';

const stack = sharedStack();
const { api, outlet } = stack;
const password = 'a long sample passphrase';

async function withPassword() {
  const person = await addPerson(stack);
  const session = await signIn(stack, linkOf(person));
  await bodyOf(session.request('PUT', '/v1/session/password', { password }));
  return { person, session, email: person.email };
}

async function keyOf(owner: Session, role: Role) {
  const key = await bodyOf(owner.request<CreatedKey>('POST', '/v1/keys', { name: 'Sample', role }));
  const headers = { authorization: `Bearer ${key.token}` };
  const use = (method: string, path: string, body?: unknown) =>
    request(method, stack.connection.url + path, { headers, body });
  return { ...key, use };
}

describe('a new person', () => {
  it('has no password, and a link that works once', async () => {
    const person = await addPerson(stack);
    expect(await trySignIn(stack, { email: person.email, password })).toMatchObject({
      status: 401,
    });

    const tries = await Promise.all([1, 2].map(() => trySignIn(stack, linkOf(person))));
    expect(tries.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 401]);
    const cookie = tries.flatMap(({ headers }) => headers.getSetCookie());
    expect(cookie).toEqual([expect.stringMatching(/; HttpOnly; SameSite=Lax/)]);
  });

  it('cannot take an address that is in use, or be changed by another shop', async () => {
    const { id, email } = await addPerson(stack);
    await expect(addPerson(stack, { email: email.toUpperCase() })).rejects.toThrow('409');
    const body = { role: 'admin' };
    expect(await outlet.request('PATCH', `/v1/people/${id}`, { body })).toMatchObject({
      status: 404,
    });
    expect(await outlet.request('POST', `/v1/people/${id}/links`)).toMatchObject({ status: 404 });
  });
});

describe('a password', () => {
  it('signs in, and changes only with the current one, which ends other sessions', async () => {
    const { session: first, email } = await withPassword();
    const second = await signIn(stack, { email: email.toUpperCase(), password });
    const change = (body: object) => second.request('PUT', '/v1/session/password', body);

    expect(await change({ password: 'short', currentPassword: password })).toMatchObject({
      status: 400,
    });
    expect(await change({ password: `${password}!` })).toMatchObject({ status: 403 });
    expect(await change({ password: `${password}!`, currentPassword: password })).toMatchObject({
      status: 204,
    });
    expect(await first.request('GET', '/v1/cases')).toMatchObject({ status: 401 });
    expect(await second.request('GET', '/v1/cases')).toMatchObject({ status: 200 });
  });

  it('gets five guesses, and then not even the right one', async () => {
    const { email } = await withPassword();
    const guesses = [1, 2, 3, 4, 5, 6, 7].map((n) =>
      trySignIn(stack, { email, password: `guess ${n}` }),
    );

    const statuses = (await Promise.all(guesses)).map(({ status }) => status);
    expect(statuses.sort((a, b) => a - b)).toEqual([401, 401, 401, 401, 401, 429, 429]);
    const locked = await trySignIn(stack, { email, password });
    expect(locked.status).toBe(429);
    expect(Number(locked.headers.get('retry-after'))).toBeGreaterThan(60);
  });
});

describe('a session', () => {
  it('changes nothing without its CSRF token, in any service', async () => {
    const { cookie } = await signedInPerson(stack, { role: 'admin' });
    const other = await signedInPerson(stack);
    const post = (path: string, body: object, more = {}) =>
      request('POST', stack.connection.url + path, { body, headers: { cookie, ...more } });

    expect(await post('/v1/tickets', aTicket(anOrder()))).toMatchObject({ status: 403 });
    const borrowed = { 'x-csrf-token': other.view.csrfToken };
    expect(await post('/v1/keys', { name: 'k', role: 'admin' }, borrowed)).toMatchObject({
      status: 403,
    });
  });

  it("follows the person's role at once, and ends when they are disabled or sign out", async () => {
    const [changed, leaving] = [await signedInPerson(stack), await signedInPerson(stack)];
    const change = (body: object) =>
      api.request('PATCH', `/v1/people/${changed.view.id}`, { body });

    await change({ role: 'auditor' });
    expect(await changed.request('GET', '/v1/approvals')).toMatchObject({ status: 403 });
    await change({ disabled: true });
    await change({ disabled: false });
    expect(await changed.request('GET', '/v1/cases')).toMatchObject({ status: 401 });

    await leaving.request('DELETE', '/v1/session');
    expect(await leaving.request('GET', '/v1/cases')).toMatchObject({ status: 401 });
  });
});

describe('an API key', () => {
  it('works in every service until it is revoked, and is shown once', async () => {
    const admin = await signedInPerson(stack, { role: 'admin' });
    const key = await keyOf(admin, 'integration');
    const send = () => key.use('POST', '/v1/tickets', aTicket(anOrder()));

    expect(await send()).toMatchObject({ status: 202 });
    expect(await key.use('GET', '/v1/approvals')).toMatchObject({ status: 403 });
    expect(JSON.stringify(await admin.request('GET', '/v1/keys'))).not.toContain(key.token);
    expect(await outlet.request('DELETE', `/v1/keys/${key.id}`)).toMatchObject({ status: 404 });

    await admin.request('DELETE', `/v1/keys/${key.id}`);
    expect(await send()).toMatchObject({ status: 401 });
  });

  it("of a reviewer is that person, with no more than the person's rights", async () => {
    const reviewer = await signedInPerson(stack, { limits: { USD: 100 } });
    await expect(keyOf(reviewer, 'admin')).rejects.toThrow('403');
    const key = await keyOf(reviewer, 'reviewer');
    const { id } = reviewer.view;

    expect((await key.use('GET', '/v1/session')).body).toMatchObject({ id, limits: { USD: 100 } });
    await api.request('PATCH', `/v1/people/${id}`, { body: { disabled: true } });
    expect(await key.use('GET', '/v1/session')).toMatchObject({ status: 401 });
  });

  it('cannot make anything that would outlive it', async () => {
    const admin = await signedInPerson(stack, { role: 'admin' });
    const { use } = await keyOf(admin, 'admin');

    const answers = await Promise.all([
      use('POST', '/v1/keys', { name: 'k', role: 'admin' }),
      use('POST', '/v1/people', { email: 'new@example.com', name: 'N', role: 'admin' }),
      use('POST', `/v1/people/${admin.view.id}/links`),
      use('POST', '/v1/session/links'),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  });
});
