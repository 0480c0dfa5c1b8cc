import {
  passwordChangeSchema,
  sessionViewSchema,
  signInLinkSchema,
  signInSchema,
  type PasswordChange,
  type Principal,
  type SessionView,
  type SignIn,
  type SignInLink,
} from '@makegood/contracts';
import { Committer, Database, shopSubject } from '@makegood/messaging';
import {
  Allow,
  Answers,
  csrfTokenOf,
  Refusal,
  Shops,
  Visitor,
  type Request,
  type Visit,
} from '@makegood/service';
import {
  Body,
  Controller,
  Delete,
  Get,
  Header,
  HttpCode,
  Post,
  Put,
  Req,
  Res,
} from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Access, accessChanged } from './access.js';
import {
  issueLink,
  ownerBehind,
  signOutEverywhere,
  useUp,
  type Credential,
  type Owner,
} from './credentials.js';
import { PasswordChecks } from './password-checks.js';
import { hashPassword } from './passwords.js';
import { findPeople } from './people-table.js';

type Session = Pick<Credential, 'personId' | 'fromLink'> & { secret: string };

@Controller('v1/session')
export class SessionController {
  constructor(
    private readonly database: Database,
    private readonly committer: Committer,
    private readonly shops: Shops,
    private readonly access: Access,
    private readonly passwords: PasswordChecks,
  ) {}

  @Get()
  @Header('cache-control', 'no-store')
  @Allow('any_role')
  @Answers(sessionViewSchema)
  async show(@Visitor() visit: Visit, @Req() request: Request): Promise<SessionView> {
    const session = visit.via === 'session' ? await this.access.sessionOf(request) : undefined;
    return this.viewOf(visit, session);
  }

  @Post()
  @HttpCode(200)
  @Allow('unguarded')
  @Answers(sessionViewSchema)
  async signIn(
    @Body({ schema: signInSchema }) given: SignIn,
    @Req() request: Request,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SessionView> {
    const fromLink = 'link' in given;
    const owner = fromLink
      ? await useUp(this.database, 'link', given.link)
      : await this.withPassword(given);
    const principal = owner && (await ownerBehind(this.database, this.shops, owner));
    if (!owner || !principal) {
      const wrongLink = 'This link has been used, or has expired. Ask for a new one.';
      throw new Refusal(401, fromLink ? wrongLink : 'The email address or the password is wrong.');
    }
    const secret = await this.committer.transaction((tx) =>
      this.access.signIn(tx, request, { principal, owner, fromLink }),
    );
    this.access.setSessionCookie(reply, owner.shopId, secret);
    return this.viewOf(principal, { personId: owner.personId, fromLink, secret });
  }

  @Delete()
  @HttpCode(204)
  @Allow('any_role')
  async signOut(
    @Visitor() visit: Visit,
    @Req() request: Request,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    if (visit.via !== 'session') throw new Refusal(400, 'Only a session can be ended.');
    await useUp(this.database, 'session', (await this.access.sessionOf(request)).secret);
    this.access.setSessionCookie(reply, visit.shopId, '');
  }

  /** For a token's holder only: a session could use a link to get round its current password. */
  @Post('links')
  @Allow('any_role')
  @Answers(signInLinkSchema)
  async link(@Visitor() visit: Visit, @Req() request: Request): Promise<SignInLink> {
    if (visit.via !== 'token' || visit.role === 'integration') {
      throw new Refusal(403, "This needs a person's token from the shops file.");
    }
    return issueLink(this.database, await this.access.ownerOf(visit, request));
  }

  @Put('password')
  @HttpCode(204)
  @Allow('any_role')
  async setPassword(
    @Visitor() visit: Visit,
    @Body({ schema: passwordChangeSchema }) { password, currentPassword = '' }: PasswordChange,
    @Req() request: Request,
  ): Promise<void> {
    const session = visit.via === 'session' ? await this.access.sessionOf(request) : undefined;
    const [person] = session?.personId
      ? await findPeople(this.database, { id: session.personId })
      : [];
    if (!session || !person)
      throw new Refusal(403, 'Only a person who is signed in has a password.');
    if (
      !session.fromLink &&
      !(await this.passwords.match(person.email, currentPassword, [person]))
    ) {
      throw new Refusal(403, 'The current password is wrong.');
    }

    const hash = await hashPassword(password);
    await this.committer.transaction(async (tx) => {
      await tx.query('UPDATE people SET password_hash = $2 WHERE id = $1', [person.id, hash]);
      await tx.query('UPDATE credentials SET from_link = false WHERE id = $1', [session.id]);
      await signOutEverywhere(tx, person.id, session.secret);
      tx.send(visit.about(shopSubject), accessChanged({ change: 'password_set', id: person.id }));
    });
  }

  private async withPassword(given: Exclude<SignIn, { link: string }>): Promise<Owner | undefined> {
    const email = given.email.toLowerCase();
    const accounts = await findPeople(this.database, { email, shopId: given.shopId });
    const usable = accounts.filter(({ disabled, passwordHash }) => !disabled && passwordHash);
    const person = await this.passwords.match(email, given.password, usable);
    return person && { shopId: person.shopId, personId: person.id, tokenHash: null };
  }

  private async viewOf(principal: Principal, session?: Session): Promise<SessionView> {
    const { shopId, id, name, role, email, senior, limits, via } = principal;
    const { name: shopName, sandbox } = this.shops.get(shopId);
    const csrfToken = session ? csrfTokenOf(session.secret) : null;
    const password = await this.passwordStandingOf(session);
    return {
      shopId,
      id,
      name,
      role,
      email,
      senior,
      limits,
      via,
      shopName,
      sandbox,
      csrfToken,
      password,
    };
  }

  /** Someone who came by single sign-on, and has no password, is offered none. */
  private async passwordStandingOf(session?: Session): Promise<SessionView['password']> {
    if (!session?.personId) return 'unavailable';
    if (session.fromLink) return 'free';
    const [person] = await findPeople(this.database, { id: session.personId });
    return person?.passwordHash ? 'needs_current' : 'unavailable';
  }
}
