import type { ApprovalsQuery, ApprovalView, Page } from '@makegood/contracts';
import type { InfiniteData } from '@tanstack/react-query';
import { useSearchParams } from 'wouter';
import { liveMs, queryClient, refresh } from '../api/cache.js';
import { useList, type List } from '../api/lists.js';
import { withQuery } from '../api/request.js';

const filterNames = [
  'claimed',
  'escalated',
  'rule',
  'orderId',
  'currency',
  'minAmountMinor',
  'maxAmountMinor',
] as const satisfies (keyof ApprovalsQuery)[];

export type Filters = Partial<Record<(typeof filterNames)[number], string>>;

/** They live in the address, so that a view can be bookmarked and a case knows its queue. */
export function useFilters(): Filters {
  const [search] = useSearchParams();
  return Object.fromEntries(
    filterNames.filter((name) => search.get(name)).map((name) => [name, search.get(name) ?? '']),
  );
}

export function queuePath(filters: Filters, approval?: Pick<ApprovalView, 'caseId'>): string {
  return withQuery(approval ? `/queue/${approval.caseId}` : '/queue', filters);
}

export function useQueue(filters: Filters): List<ApprovalView> {
  return useList('queue', '/v1/approvals', filters, liveMs);
}

/** Shows a decision or a claim at once, so that a settled case is never offered as the next. */
export async function showChange(changed: ApprovalView): Promise<void> {
  const update = (page: Page<ApprovalView>): Page<ApprovalView> => ({
    ...page,
    items: page.items
      .map((item) => (item.id === changed.id ? changed : item))
      .filter(({ status }) => status === 'pending'),
  });
  await queryClient.cancelQueries({ queryKey: ['queue'] });
  queryClient.setQueriesData<InfiniteData<Page<ApprovalView>>>(
    { queryKey: ['queue'] },
    (data) => data && { ...data, pages: data.pages.map(update) },
  );
  refresh('queue', 'queue-count', 'case');
}
