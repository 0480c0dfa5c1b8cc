import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { SessionContext, sessionQuery } from '../access/session.js';
import { SignInPage } from '../access/sign-in-page.js';
import { Loaded } from '../ui/loaded.js';
import { Shell } from './shell.js';

export function App(): ReactNode {
  const [path] = useLocation();
  const query = useQuery(sessionQuery);
  const session = query.data;
  if (path === '/sign-in' || session === null) return <SignInPage />;
  if (!session) return <Loaded query={query}>{() => null}</Loaded>;
  return (
    <SessionContext value={session}>
      <Shell key={session.csrfToken} />
    </SessionContext>
  );
}
