import {
  queries,
  type EnvironmentOf,
  type QueryRequest,
  type QueryResponse,
} from '@makegood/contracts';
import { Allow, customerKey, ENVIRONMENT } from '@makegood/service';
import { Body, Controller, HttpCode, Inject, Post } from '@nestjs/common';

@Controller()
export class CustomerKeysController {
  constructor(@Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'order-reader'>) {}

  @Post(queries.customerKeys.path)
  @HttpCode(200)
  @Allow('other_services')
  answer(
    @Body({ schema: queries.customerKeys.request }) query: QueryRequest<'customerKeys'>,
  ): QueryResponse<'customerKeys'> {
    const { shopId, emails, customerIds } = query;
    const names = [...emails.map((email) => ({ email })), ...customerIds.map((id) => ({ id }))];
    const hashKey = this.environment.MAKEGOOD_CUSTOMER_HASH_KEY;
    return { keys: names.map((name) => customerKey(hashKey, shopId, name)) };
  }
}
