import {
  apiKeySchema,
  createdKeySchema,
  newKeySchema,
  pageSchemaOf,
  type ApiKey,
  type CreatedKey,
  type NewKey,
  type Page,
} from '@makegood/contracts';
import { Committer, Database, shopSubject } from '@makegood/messaging';
import {
  Allow,
  Answers,
  pathIdSchema,
  Refusal,
  Visitor,
  type Request,
  type Visit,
} from '@makegood/service';
import { Body, Controller, Delete, Get, Param, Post, Req } from '@nestjs/common';
import { Access, accessChanged } from './access.js';
import { keysOf, mayActAs, newSecret, store } from './credentials.js';

const maxLiveKeys = 200;

/** An admin looks after all of a shop's keys, and a reviewer after their own. */
@Controller('v1/keys')
export class KeysController {
  constructor(
    private readonly database: Database,
    private readonly committer: Committer,
    private readonly access: Access,
  ) {}

  @Get()
  @Allow('reviewer')
  @Answers(pageSchemaOf(apiKeySchema))
  async list(@Visitor() visit: Visit, @Req() request: Request): Promise<Page<ApiKey>> {
    const me = visit.role === 'admin' ? undefined : await this.access.ownerOf(visit, request);
    const items = (await keysOf(this.database, visit.shopId))
      .filter(
        ({ personId, tokenHash }) =>
          !me || (personId === me.personId && tokenHash === me.tokenHash),
      )
      .flatMap(({ id, details, createdAt, revokedAt }) =>
        details ? { id, ...details, createdAt, revokedAt } : [],
      );
    return { items, nextCursor: null };
  }

  @Post()
  @Allow('reviewer')
  @Answers(createdKeySchema)
  async create(
    @Visitor() visit: Visit,
    @Body({ schema: newKeySchema }) { name, role }: NewKey,
    @Req() request: Request,
  ): Promise<CreatedKey> {
    const owner = await this.access.ownerOf(visit, request);
    if (!mayActAs(visit, role)) throw new Refusal(403, `Only an admin can make a key for ${role}.`);

    const token = newSecret('key');
    const details = { name, role, hint: token.slice(-4), ownerName: visit.name };
    return this.committer.transaction(async (tx) => {
      const live = (await keysOf(tx, visit.shopId)).filter(({ revokedAt }) => revokedAt === null);
      if (live.length >= maxLiveKeys) {
        throw new Refusal(409, `A shop may have ${maxLiveKeys} keys. Revoke one first.`);
      }
      const { id, createdAt } = await store(tx, token, { ...owner, kind: 'key', details });
      tx.send(
        visit.about(shopSubject),
        accessChanged({ change: 'key_created', id, rights: { role } }),
      );
      return { id, ...details, createdAt, revokedAt: null, token };
    });
  }

  @Delete(':id')
  @Allow('reviewer')
  @Answers(apiKeySchema)
  async revoke(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
    @Req() request: Request,
  ): Promise<ApiKey> {
    const key = (await this.list(visit, request)).items.find((candidate) => candidate.id === id);
    if (!key) throw new Refusal(404, 'There is no such key.');
    if (key.revokedAt !== null) return key;

    const revokedAt = new Date().toISOString();
    await this.committer.transaction(async (tx) => {
      await tx.query('UPDATE credentials SET revoked_at = $2 WHERE id = $1', [id, revokedAt]);
      tx.send(visit.about(shopSubject), accessChanged({ change: 'key_revoked', id }));
    });
    return { ...key, revokedAt };
  }
}
