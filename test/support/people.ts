import { randomUUID } from 'node:crypto';
import type { AddedPerson, NewPerson, SessionView, SignIn } from '@makegood/contracts';
import { bodyOf, request, type Answer } from './http.js';
import type { Stack } from './stack.js';

/** What a browser that has signed in can do. */
export class Session {
  constructor(
    private readonly stack: Stack,
    readonly cookie: string,
    readonly view: SessionView,
  ) {}

  request<T = unknown>(method: string, path: string, body?: unknown): Promise<Answer<T>> {
    const headers = { cookie: this.cookie, 'x-csrf-token': this.view.csrfToken ?? '' };
    return request(method, this.stack.connection.url + path, { body, headers });
  }
}

export function trySignIn(stack: Stack, body: SignIn): Promise<Answer<SessionView>> {
  return stack.api.request('POST', '/v1/session', { as: 'nobody', body });
}

export async function signIn(stack: Stack, body: SignIn): Promise<Session> {
  const answer = trySignIn(stack, body);
  const view = await bodyOf(answer);
  return new Session(stack, (await answer).headers.get('set-cookie')!.split(';')[0]!, view);
}

export function linkOf({ signInLink }: Pick<AddedPerson, 'signInLink'>): SignIn {
  return { link: signInLink.path.split('#link=')[1]! };
}

/** A reviewer with no limits, unless told otherwise. */
export function addPerson(stack: Stack, changes: Partial<NewPerson> = {}): Promise<AddedPerson> {
  const email = `staff-${randomUUID()}@example.com`;
  const body = { email, name: 'Sample Reviewer', role: 'reviewer', ...changes };
  return bodyOf(stack.api.request('POST', '/v1/people', { body }));
}

export async function signedInPerson(stack: Stack, changes?: Partial<NewPerson>): Promise<Session> {
  return signIn(stack, linkOf(await addPerson(stack, changes)));
}
