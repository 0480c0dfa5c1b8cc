import { queries, type QueryResponse } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Allow, bearerTokenOf, Shops, type Request } from '@makegood/service';
import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import { principalWith } from './credentials.js';

@Controller()
export class PrincipalController {
  constructor(
    private readonly database: Database,
    private readonly shops: Shops,
  ) {}

  /** It answers only about the secret that it is shown. */
  @Post(queries.principal.path)
  @HttpCode(200)
  @Allow('unguarded')
  async answer(@Req() request: Request): Promise<QueryResponse<'principal'>> {
    return { principal: await principalWith(this.database, this.shops, bearerTokenOf(request)) };
  }
}
