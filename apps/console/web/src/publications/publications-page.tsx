import type { PublicationSummary } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { useList } from '../api/lists.js';
import { withQuery } from '../api/request.js';
import { ActionsHeading, ListTable } from '../ui/loaded.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { HoldButton, RollBackButton } from './actions.js';
import { PolicyTabs } from './policy-tabs.js';
import { publicationPath, publicationQuery } from './publications.js';
import { Signed, StatusBadges } from './status.js';

function PublicationRow({ publication }: { publication: PublicationSummary }): ReactNode {
  const { number, note, drafted, published } = publication;
  const isAdmin = actsAs(useSession(), 'admin');
  return (
    <tr>
      <td className="fill">
        <Link href={publicationPath(number)}>
          <strong>Publication {number}</strong>
        </Link>
        <p className="prose muted" dir="auto">
          {note}
        </p>
      </td>
      <td>
        <StatusBadges of={publication} />
      </td>
      <td className="roomy-only nowrap">
        <Signed by={drafted} />
      </td>
      <td className="roomy-only nowrap">{published && <Signed by={published} />}</td>
      <td className="actions">
        {published && (
          <div className="form-actions">
            <Link className="button quiet" href={withQuery('/cases', { publication: number })}>
              Its cases
            </Link>
            {isAdmin && <HoldButton number={number} />}
          </div>
        )}
      </td>
    </tr>
  );
}

export function PublicationsPage(): ReactNode {
  const isAdmin = actsAs(useSession(), 'admin');
  const list = useList<PublicationSummary>('publications', '/v1/publications');
  const { data: current } = useQuery(publicationQuery('current'));
  return (
    <Page
      title="Publications"
      about="Every version of the policy, newest first. Open one to compare it with the one in force."
    >
      <div className="toolbar">
        <PolicyTabs />
        <div className="pushed">{isAdmin && current && <RollBackButton from={current} />}</div>
      </div>
      <ListTable
        list={list}
        label="Publications"
        empty={<Empty icon={<ScrollText />} title="Nothing has been published yet" />}
        head={
          <>
            <th>Publication</th>
            <th>Status</th>
            <th className="roomy-only">Drafted</th>
            <th className="roomy-only">Published</th>
            <ActionsHeading />
          </>
        }
      >
        {(publication) => <PublicationRow key={publication.number} publication={publication} />}
      </ListTable>
    </Page>
  );
}
