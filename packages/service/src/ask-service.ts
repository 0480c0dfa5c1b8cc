import {
  queries,
  type QueryName,
  type QueryRequest,
  type QueryResponse,
} from '@makegood/contracts';
import { call, joinUrl, requestBody } from '@makegood/outbound';
import type { z } from 'zod';

export interface QueryTarget {
  url: string;
  token: string;
  timeoutMs: number;
}

/** Asks another service one of the read-only questions that the contracts list. */
export function askService<Name extends QueryName>(
  name: Name,
  request: QueryRequest<Name>,
  { url, token, timeoutMs }: QueryTarget,
): Promise<QueryResponse<Name>> {
  const query: { path: string; request: z.ZodType; response: z.ZodType } = queries[name];
  return call({
    name: `the ${name} query`,
    effect: 'read',
    url: joinUrl(url, query.path),
    headers: { authorization: `Bearer ${token}` },
    body: requestBody(query.request, request),
    answer: query.response as z.ZodType<QueryResponse<Name>>,
    timeoutMs,
  });
}
