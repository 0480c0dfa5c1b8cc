import type { Role, SessionView, SignIn } from '@makegood/contracts';
import { queryOptions } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { currentSession, forgetAllButSession, queryClient, sessionKey } from '../api/cache.js';
import { nullOn, request } from '../api/request.js';

export const sessionQuery = queryOptions({
  queryKey: sessionKey,
  queryFn: async () => {
    const session = await nullOn(401, request<SessionView>('GET', '/v1/session'));
    const before = currentSession();
    if (before && before.csrfToken !== session?.csrfToken) forgetAllButSession();
    return session;
  },
});

async function become(session: SessionView | null): Promise<void> {
  await queryClient.cancelQueries();
  forgetAllButSession();
  queryClient.setQueryData(sessionKey, session);
}

export async function signIn(credentials: SignIn): Promise<void> {
  await become(await request<SessionView>('POST', '/v1/session', credentials));
}

export async function signOut(): Promise<void> {
  await nullOn(401, request('DELETE', '/v1/session'));
  await become(null);
}

export const SessionContext = createContext<SessionView | null>(null);

export function useSession(): SessionView {
  const session = use(SessionContext);
  if (!session) throw new Error('Nobody is signed in.');
  return session;
}

/** Only chooses what to show. The services judge every request themselves. */
export function actsAs(session: SessionView, role: Role): boolean {
  return session.role === 'admin' || session.role === role;
}
