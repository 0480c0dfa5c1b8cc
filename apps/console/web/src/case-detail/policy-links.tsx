import type { CaseView } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { withQuery } from '../api/request.js';
import { controlsQuery } from '../operations/controls.js';
import { publicationPath } from '../publications/publications.js';
import { Badge } from '../ui/notices.js';

interface PolicyLinksProps {
  view: CaseView;
  /** Missing for a case that has no decision. */
  policyVersion?: string;
}

/** What a case ran under. */
export function PolicyLinks({ view, policyVersion }: PolicyLinksProps): ReactNode {
  const readsPolicy = actsAs(useSession(), 'reviewer');
  const held = useQuery(controlsQuery).data?.heldPublications ?? [];
  return (
    <div>
      <p className="badges">
        {view.publications.map((number) => (
          <span key={number}>
            {readsPolicy ? (
              <Link href={publicationPath(number)}>Publication {number}</Link>
            ) : (
              `Publication ${number}`
            )}{' '}
            {held.includes(number) && <Badge tone="warning">On hold</Badge>}
          </span>
        ))}
        {readsPolicy && policyVersion && (
          <Link className="pushed" href={withQuery('/policy', { case: view.id })}>
            Try a change on this case
          </Link>
        )}
      </p>
      {policyVersion && (
        <small title={policyVersion}>Policy version {policyVersion.slice(0, 12)}</small>
      )}
    </div>
  );
}
