import type { Publication } from '@makegood/contracts';
import type { UseQueryOptions } from '@tanstack/react-query';
import { queryClient, slowMs } from '../api/cache.js';
import { request } from '../api/request.js';

export function publicationPath(number: number): string {
  return `/policy/publications/${number}`;
}

/** Takes a number, or `current`. */
export function publicationQuery(which: string): UseQueryOptions<Publication> {
  return {
    queryKey: ['publications', which],
    queryFn: () => request('GET', `/v1/publications/${encodeURIComponent(which)}`),
    refetchInterval: slowMs,
  };
}

/** A refusal often means that someone else has changed one, so they are read again either way. */
export async function changePublications(path: string, body: object = {}): Promise<Publication> {
  try {
    return await request<Publication>('POST', `/v1/publications/${path}`, body);
  } finally {
    queryClient.removeQueries({ queryKey: ['report'] });
    await queryClient.invalidateQueries({ queryKey: ['publications'] });
  }
}
