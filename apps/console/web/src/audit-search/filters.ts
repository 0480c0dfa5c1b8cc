import type { BundleScope } from '@makegood/contracts';
import type { Parameters } from '../api/request.js';
import { scopeOf } from '../report/scope.js';

const names = [
  'caseId',
  'orderId',
  'type',
  'actorId',
  'actorKind',
  'requestId',
  'first',
  'last',
] as const;

/** As they stand in the address. `first` and `last` are local days. */
export type Filters = Record<(typeof names)[number], string>;

export function filtersIn(source: URLSearchParams | FormData): Filters {
  const entries = names.map((name) => {
    const value = source.get(name);
    return [name, typeof value === 'string' ? value.trim() : ''];
  });
  return Object.fromEntries(entries) as Filters;
}

export function isCaseId(text: string): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
}

function periodOf({ first, last }: Filters): BundleScope {
  const { from, to } = scopeOf({ first, last }, new Date());
  return { from, to };
}

export function mistakeIn({ caseId, first, last }: Filters): string | undefined {
  if (caseId && !isCaseId(caseId)) return 'Give the whole id of the case, or search by its order.';
  return first && last && last < first ? 'The last day is before the first.' : undefined;
}

export function searchOf(filters: Filters): Parameters {
  const { first: _first, last: _last, ...others } = filters;
  return { ...others, ...periodOf(filters) };
}

/** A bundle holds all of a case or of a period, so the other filters have no part in it. */
export function bundleScopeOf(filters: Filters): BundleScope {
  return filters.caseId ? { caseId: filters.caseId } : periodOf(filters);
}
