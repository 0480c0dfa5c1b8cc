import { signInOptionsSchema, type SignInOptions } from '@makegood/contracts';
import { Committer } from '@makegood/messaging';
import {
  Allow,
  Answers,
  cookieOf,
  LOG,
  Refusal,
  Shops,
  type Logger,
  type Request,
} from '@makegood/service';
import { Controller, Get, HttpCode, Inject, Param, Req, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Access } from './access.js';
import { IdentityProvider, newAttempt, type Identity } from './identity-provider.js';
import { findPeople, principalOf } from './people-table.js';

const attemptCookie = 'makegood_sso';
const attemptSeconds = 600;

@Controller('v1/session')
export class SsoController {
  private readonly providers = new Map<string, IdentityProvider>();

  constructor(
    private readonly committer: Committer,
    private readonly shops: Shops,
    private readonly access: Access,
    @Inject(LOG) private readonly log: Logger,
  ) {
    for (const { id, sso, consoleUrl } of shops.all) {
      if (!sso) continue;
      const redirectUri = new URL(`/v1/session/sso/${id}/callback`, consoleUrl).href;
      this.providers.set(
        id,
        new IdentityProvider(sso, shops.secret(sso.clientSecret), redirectUri),
      );
    }
  }

  @Get('options')
  @Allow('unguarded')
  @Answers(signInOptionsSchema)
  options(): SignInOptions {
    const shops = this.shops.all.filter(({ sso }) => sso);
    return { sso: shops.map(({ id, name }) => ({ shopId: id, name })) };
  }

  @Get('sso/:shopId')
  @HttpCode(302)
  @Allow('unguarded')
  async begin(@Param('shopId') shopId: string, @Res() reply: FastifyReply): Promise<void> {
    const attempt = newAttempt();
    const url = await this.orLog(this.providerOf(shopId).signInUrl(attempt));
    const kept = [attempt.state, attempt.nonce, attempt.verifier].join('.');
    this.access.setCookie(reply, shopId, `${attemptCookie}=${kept}`, attemptSeconds);
    await reply.redirect(url ?? '/sign-in#error=failed', 302);
  }

  @Get('sso/:shopId/callback')
  @HttpCode(302)
  @Allow('unguarded')
  async finish(
    @Param('shopId') shopId: string,
    @Req() request: Request,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const provider = this.providerOf(shopId);
    const [state, nonce, verifier] = cookieOf(request, attemptCookie)?.split('.') ?? [];
    const { search } = new URL(request.url, 'http://approval');
    const identity =
      state && nonce && verifier
        ? await this.orLog(provider.identityIn(search, { state, nonce, verifier }))
        : undefined;
    const secret = identity && (await this.signIn(request, shopId, identity));

    this.access.setCookie(reply, shopId, `${attemptCookie}=`, 0);
    if (secret) this.access.setSessionCookie(reply, shopId, secret);
    const failure = `/sign-in#error=${identity ? 'unknown_person' : 'failed'}`;
    await reply.redirect(secret ? '/' : failure, 302);
  }

  /** Only people whom an admin has added. An address that passes to someone else opens nothing. */
  private signIn(
    request: Request,
    shopId: string,
    identity: Identity,
  ): Promise<string | undefined> {
    const { email, subject } = identity;
    return this.committer.transaction(async (tx) => {
      const [person] = email === null ? [] : await findPeople(tx, { shopId, email });
      const knownAtThisIssuer = person?.ssoSubject?.split(' ')[0] === subject.split(' ')[0];
      if (!person || person.disabled || (knownAtThisIssuer && person.ssoSubject !== subject)) {
        return undefined;
      }
      await tx.query('UPDATE people SET sso_subject = $2 WHERE id = $1', [person.id, subject]);
      const owner = { shopId, personId: person.id, tokenHash: null };
      const principal = principalOf(person, 'session');
      return this.access.signIn(tx, request, { principal, owner, fromLink: false });
    });
  }

  private providerOf(shopId: string): IdentityProvider {
    const provider = this.providers.get(shopId);
    if (!provider) throw new Refusal(404, 'This shop has no single sign-on.');
    return provider;
  }

  /** Only the message is logged, since the library hangs the provider's answer on its errors. */
  private orLog<T>(step: Promise<T>): Promise<T | undefined> {
    return step.catch((error: Error) => {
      this.log.warn({ cause: error.message }, 'single sign-on failed');
      return undefined;
    });
  }
}
