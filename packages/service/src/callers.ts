import {
  csrfHeader,
  isSandboxSecret,
  sessionCookie,
  type Principal,
  type Shop,
} from '@makegood/contracts';
import { OutboundError } from '@makegood/outbound';
import { parse as parseCookies } from 'cookie';
import type { FastifyRequest } from 'fastify';
import { askService } from './ask-service.js';
import { Refusal } from './problem.js';
import { RateLimits } from './rate-limits.js';
import { sha256, type Shops } from './shops.js';

export interface Caller extends Principal {
  shop: Shop;
}

/** Finds whoever holds an API key or a session. Only approval stores those. */
export type FindPrincipal = (credential: string) => Promise<Principal | null>;

export const credentialPrefixes = { key: 'mgk_', session: 'mgs_', link: 'mgl_' } as const;

/** Asked on every request and never cached, so that a revocation holds at once. */
export function askApprovalAt(url: string): FindPrincipal {
  return async (token) => {
    try {
      return (await askService('principal', {}, { url, token, timeoutMs: 5000 })).principal;
    } catch (error) {
      if (!(error instanceof OutboundError)) throw error;
      throw new Refusal(503, 'Keys and sessions cannot be checked just now. Try again.');
    }
  };
}

export function bearerTokenOf({ headers }: FastifyRequest): string {
  const [, token] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '') ?? [];
  if (token === undefined) throw new Refusal(401, 'Send a token: Authorization: Bearer TOKEN.');
  return token;
}

export function cookieOf({ headers }: FastifyRequest, name: string): string | undefined {
  return parseCookies(headers.cookie ?? '')[name];
}

/** A page of another site can make a browser send the cookie, but cannot learn this. */
export function csrfTokenOf(session: string): string {
  return sha256(`csrf/${session}`);
}

/** Tells who sent a request, by its bearer token or else by its session cookie, and counts it. */
export class Callers {
  private readonly rateLimits = new RateLimits();

  constructor(
    private readonly shops: Shops,
    private readonly findPrincipal: FindPrincipal,
  ) {}

  async of(request: FastifyRequest): Promise<Caller> {
    const session = request.headers.authorization ? undefined : cookieOf(request, sessionCookie);
    const key = sha256(session || bearerTokenOf(request));
    this.rateLimits.refuseIfSpent(key);
    const principal = session
      ? await this.withSession(request, session)
      : await this.withToken(bearerTokenOf(request));
    const shop = this.shops.get(principal.shopId);
    this.rateLimits.spend(key, shop.rateLimit);
    return { ...principal, shop };
  }

  private async withToken(token: string): Promise<Principal> {
    const principal = this.shops.holderOf(sha256(token)) ?? (await this.stored('key', token));
    if (!principal) throw new Refusal(401, 'The token is not known.');
    if (isSandboxSecret(token) && !this.shops.get(principal.shopId).sandbox) {
      throw new Refusal(401, 'A sandbox token cannot be used for a real shop.');
    }
    return principal;
  }

  private async withSession(request: FastifyRequest, session: string): Promise<Principal> {
    const principal = await this.stored('session', session);
    if (!principal) throw new Refusal(401, 'The session has ended. Sign in again.');
    const onlyReads = request.method === 'GET' || request.method === 'HEAD';
    // Compared as hashes, so that the time taken says nothing about the token.
    const given = sha256(String(request.headers[csrfHeader]));
    if (!onlyReads && given !== sha256(csrfTokenOf(session))) {
      throw new Refusal(403, `Under a session, send its csrfToken as ${csrfHeader}.`);
    }
    return principal;
  }

  private async stored(kind: 'key' | 'session', credential: string): Promise<Principal | null> {
    const hasItsForm =
      credential.startsWith(credentialPrefixes[kind]) && /^[\w-]+$/.test(credential);
    return hasItsForm ? this.findPrincipal(credential) : null;
  }
}
