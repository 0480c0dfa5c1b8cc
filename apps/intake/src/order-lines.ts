import type { EnvironmentOf, QueryResponse } from '@makegood/contracts';
import type { Case } from '@makegood/conversation';
import { askService, ENVIRONMENT } from '@makegood/service';
import { Inject, Injectable } from '@nestjs/common';

/** Product names are prose, so they stay with order-reader and are fetched when needed. */
@Injectable()
export class OrderLines {
  constructor(@Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'intake'>) {}

  of(
    { shopId, id: caseId }: Case,
    revision: number,
    laterMention?: string,
  ): Promise<QueryResponse<'orderLines'>> {
    const { MAKEGOOD_ORDER_READER_URL: url, MAKEGOOD_QUERY_TOKEN: token } = this.environment;
    const query = { shopId, caseId, revision, laterMention };
    return askService('orderLines', query, { url, token, timeoutMs: 5000 });
  }
}
