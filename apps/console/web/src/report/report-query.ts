import type { ReportScope } from '@makegood/contracts';
import type { UseQueryOptions } from '@tanstack/react-query';
import { request, withQuery } from '../api/request.js';

/** A report takes seconds over a long history, so it is worked out again only when asked. */
export function reportQuery<T>(
  name: 'agreement' | 'operations',
  scope: ReportScope,
): UseQueryOptions<T> {
  const path = withQuery(`/v1/reports/${name}`, scope);
  return {
    queryKey: ['report', path],
    queryFn: () => request<T>('GET', path, undefined, { isCalculation: true }),
    staleTime: Infinity,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  };
}
