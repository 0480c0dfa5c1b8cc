import { sessionCookie, type EventData, type Principal } from '@makegood/contracts';
import { Database, event, shopSubject, type Outgoing, type Transaction } from '@makegood/messaging';
import {
  bearerTokenOf,
  cookieOf,
  originOfRequest,
  Refusal,
  sha256,
  Shops,
  type Request,
  type Visit,
} from '@makegood/service';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  findLive,
  sessionHours,
  startSession,
  type Credential,
  type Owner,
} from './credentials.js';

export function accessChanged(change: EventData<'access.changed'>): Outgoing {
  return event('access.changed', change);
}

/** Otherwise a key could outlive its revocation, through what it had made. */
export function refuseKeys({ via }: Visit): void {
  if (via === 'key') throw new Refusal(403, 'An API key cannot change who has access. Sign in.');
}

/** What the routes for sessions, people and keys share. */
@Injectable()
export class Access {
  constructor(
    private readonly database: Database,
    private readonly shops: Shops,
  ) {}

  async sessionOf(request: Request): Promise<Credential & { secret: string }> {
    const secret = cookieOf(request, sessionCookie) ?? '';
    const session = await findLive(this.database, secret);
    if (session?.kind !== 'session')
      throw new Refusal(401, 'The session has ended. Sign in again.');
    return { ...session, secret };
  }

  async ownerOf(visit: Visit, request: Request): Promise<Owner> {
    const { shopId, via } = visit;
    if (via === 'token')
      return { shopId, personId: null, tokenHash: sha256(bearerTokenOf(request)) };
    refuseKeys(visit);
    const { personId, tokenHash } = await this.sessionOf(request);
    return { shopId, personId, tokenHash };
  }

  /** Gives the new session's secret. */
  async signIn(
    tx: Transaction,
    request: Request,
    { principal, owner, fromLink }: { principal: Principal; owner: Owner; fromLink: boolean },
  ): Promise<string> {
    const { shopId, id } = principal;
    const actor = { kind: 'person', id } as const;
    const origin = originOfRequest(request, { shopId, subject: shopSubject, actor });
    tx.send(origin, accessChanged({ change: 'signed_in', id }));
    return startSession(tx, owner, fromLink);
  }

  setSessionCookie(reply: FastifyReply, shopId: string, secret: string): void {
    this.setCookie(reply, shopId, `${sessionCookie}=${secret}`, secret ? sessionHours * 3600 : 0);
  }

  /** `Lax`, since single sign-on comes back through another site's redirect. */
  setCookie(reply: FastifyReply, shopId: string, pair: string, maxAgeSeconds: number): void {
    const isHttps =
      this.shops.get(shopId).consoleUrl?.startsWith('https:') ||
      reply.request.headers['x-forwarded-proto'] === 'https';
    const attributes = `Path=/v1; Max-Age=${maxAgeSeconds}; HttpOnly; SameSite=Lax`;
    reply.header('set-cookie', `${pair}; ${attributes}${isHttps ? '; Secure' : ''}`);
  }
}
