import { queries, type QueryResponse } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Allow, bearerTokenOf, Refusal, sha256, Shops, type Request } from '@makegood/service';
import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import { principalWith } from './credentials.js';
import { findPeople } from './people-table.js';

@Controller()
export class StaffNamesController {
  constructor(
    private readonly database: Database,
    private readonly shops: Shops,
  ) {}

  /** It checks the caller itself, since the guard takes no session as a bearer token. */
  @Post(queries.staffNames.path)
  @HttpCode(200)
  @Allow('unguarded')
  async answer(@Req() request: Request): Promise<QueryResponse<'staffNames'>> {
    const credential = bearerTokenOf(request);
    const caller =
      this.shops.holderOf(sha256(credential)) ??
      (await principalWith(this.database, this.shops, credential));
    if (caller?.role !== 'auditor' && caller?.role !== 'admin') {
      throw new Refusal(403, 'This needs the auditor role.');
    }
    const people = await findPeople(this.database, { shopId: caller.shopId });
    return { people: people.map(({ id, name }) => ({ id, name })) };
  }
}
