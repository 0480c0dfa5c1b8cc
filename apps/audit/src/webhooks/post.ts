import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import type { TLSSocket } from 'node:tls';
import type { WebhookAttempt } from '@makegood/contracts';
import { parseRetryAfter } from '@makegood/outbound';
import type { AddressGuard } from './address-guard.js';

export interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  /** For all of it, from the look-up to the answer's headers. */
  timeoutMs: number;
}

export interface Result extends Pick<WebhookAttempt, 'outcome' | 'status'> {
  retryAfterMs?: number;
}

export function unanswered(outcome: Result['outcome']): Result {
  return { outcome, status: null };
}

/** Answers the socket's look-up with what the guard has passed, so the name is not asked twice. */
function pinnedTo(addresses: string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_host, _options, answer) => process.nextTick(answer, null, all);
}

/** On a connection of its own. It follows no redirect, and reads nothing after the headers. */
function exchange(post: Post, addresses: string[], signal: AbortSignal): Promise<Result> {
  const url = new URL(post.url);
  const send = url.protocol === 'https:' ? secureRequest : plainRequest;
  const connection = { agent: false, lookup: pinnedTo(addresses), autoSelectFamily: true };
  const headers = { ...post.headers, 'content-type': 'application/json', 'user-agent': 'Makegood' };
  return new Promise((resolve) => {
    const request = send(url, { ...connection, method: 'POST', headers, signal }, (response) => {
      const status = response.statusCode ?? 0;
      const outcome = status >= 200 && status < 300 ? 'delivered' : 'status';
      resolve({ outcome, status, retryAfterMs: parseRetryAfter(response.headers['retry-after']) });
      response.destroy();
    });
    const fail = (): void => {
      const isUntrusted = Boolean((request.socket as TLSSocket | null)?.authorizationError);
      resolve(unanswered(isUntrusted ? 'bad_certificate' : 'unreachable'));
    };
    request.on('error', fail).on('close', fail).end(post.body);
  });
}

async function guarded(guard: AddressGuard, post: Post, signal: AbortSignal): Promise<Result> {
  const verdict = await guard.check(new URL(post.url));
  if ('refusal' in verdict) return unanswered('address_refused');
  if (verdict.addresses.length === 0) return unanswered('unknown_host');
  return exchange(post, verdict.addresses, signal);
}

export async function postWebhook(guard: AddressGuard, post: Post): Promise<Result> {
  const ending = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<Result>((resolve) => {
    timer = setTimeout(() => {
      resolve(unanswered('timeout'));
      ending.abort();
    }, post.timeoutMs);
  });
  try {
    return await Promise.race([deadline, guarded(guard, post, ending.signal)]);
  } finally {
    clearTimeout(timer);
  }
}
