import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { controlsQuery } from '../operations/controls.js';
import { Notice } from '../ui/notices.js';
import { Time } from '../ui/time.js';

export function Banners(): ReactNode {
  const session = useSession();
  const [path] = useLocation();
  const { data: controls } = useQuery(controlsQuery);
  const stopped = controls?.autoApproveStopped;
  const held = controls?.heldPublications ?? [];
  return (
    <div className="banners">
      {stopped && (
        <Notice tone="warning">
          <span>
            <strong>
              Automatic approval switched itself off <Time at={stopped.at} />.
            </strong>{' '}
            {stopped.because} Refunds go to a reviewer until an admin raises the automatic share.{' '}
            {actsAs(session, 'reviewer') && (
              <Link href="/spot-checks?status=disagreed">See the spot checks</Link>
            )}
          </span>
        </Notice>
      )}
      {controls?.paymentsPaused && (
        <Notice tone="warning">
          Payments are paused. Approved refunds wait until they resume.
        </Notice>
      )}
      {held.length > 0 && (
        <Notice tone="warning">
          Refunds that were decided under publication {held.join(' or ')} are on hold.
          {actsAs(session, 'admin') && (
            <Link href="/policy/publications">See the publications</Link>
          )}
        </Notice>
      )}
      {controls?.mode === 'shadow' && (
        <Notice tone="warning">Shadow mode is on. Requests are decided and never paid.</Notice>
      )}
      {session.password === 'free' && path !== '/account' && (
        <Notice tone="accent">
          Your sign-in link works only once. <Link href="/account">Set a password</Link>
        </Notice>
      )}
    </div>
  );
}
