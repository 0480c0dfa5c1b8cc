import type { Page } from '@makegood/contracts';
import {
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import { slowMs } from './cache.js';
import { request, withQuery, type Parameters } from './request.js';

export type List<T> = UseInfiniteQueryResult<T[]>;

const pageSize = 50;

function itemsOf<T>({ pages }: InfiniteData<Page<T>>): T[] {
  return pages.flatMap(({ items }) => items);
}

/** A paged list that keeps itself current. `refresh(subject)` reads it again at once. */
export function useList<T>(
  subject: string,
  path: string,
  parameters: Parameters = {},
  everyMs = slowMs,
): List<T> {
  return useInfiniteQuery({
    queryKey: [subject, path, parameters],
    queryFn: ({ pageParam: cursor }) =>
      request<Page<T>>('GET', withQuery(path, { ...parameters, limit: pageSize, cursor })),
    initialPageParam: '',
    getNextPageParam: ({ nextCursor }) => nextCursor,
    select: itemsOf<T>,
    refetchInterval: everyMs,
  });
}
