import type { SessionView } from '@makegood/contracts';
import { QueryClient } from '@tanstack/react-query';

/** How often what is on the screen is read again. A hidden tab reads nothing. */
export const liveMs = 3000;
export const slowMs = 15_000;

export const sessionKey = ['session'];

// A decision made offline must fail now, and not be sent later by itself.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

export function currentSession(): SessionView | null {
  return queryClient.getQueryData<SessionView | null>(sessionKey) ?? null;
}

/** Nothing that one person has read may be shown to the next. */
export function forgetAllButSession(): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== sessionKey[0] });
}

export function refresh(...subjects: string[]): void {
  for (const subject of subjects) void queryClient.invalidateQueries({ queryKey: [subject] });
}
