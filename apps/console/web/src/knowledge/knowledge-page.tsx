import type { KnowledgeDocument } from '@makegood/contracts';
import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { liveMs } from '../api/cache.js';
import { useList } from '../api/lists.js';
import { ListTable } from '../ui/loaded.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { audiences, StateBadge } from './documents.js';
import { PinsButton } from './pins-button.js';
import { SearchPanel } from './search-panel.js';
import { UploadButton } from './upload-button.js';

function DocumentRow({ of }: { of: KnowledgeDocument }): ReactNode {
  const { name, audience, pinnedVersion, versions } = of;
  const [newest] = versions;
  return (
    <tr>
      <td>
        <Link className="row-link" href={`/knowledge/${name}`}>
          {name}
        </Link>
        <small>{audiences[audience]}</small>
      </td>
      <td>
        {newest && (
          <span className="badges nowrap">
            Version {newest.version} <StateBadge of={newest} />
          </span>
        )}
      </td>
      <td className="nowrap">
        {pinnedVersion ? `Version ${pinnedVersion}` : <span className="muted">Not pinned</span>}
      </td>
    </tr>
  );
}

export function KnowledgePage(): ReactNode {
  const list = useList<KnowledgeDocument>('knowledge', '/v1/knowledge', {}, liveMs);
  const hasReady = list.data?.some(({ versions }) =>
    versions.some(({ state }) => state === 'ready'),
  );
  return (
    <Page
      title="Knowledge"
      about="The shop’s own documents. They explain, and never decide a refund."
      actions={
        <div className="toolbar">
          {hasReady && <PinsButton />}
          <UploadButton />
        </div>
      }
    >
      <div className="two-columns">
        <div className="stack">
          <ListTable
            list={list}
            label="Documents"
            empty={
              <Empty icon={<BookOpen />} title="No documents yet">
                <p>A return policy, a replacement handbook or reply guidance would go here.</p>
              </Empty>
            }
            head={
              <>
                <th>Document</th>
                <th>Newest</th>
                <th>In force</th>
              </>
            }
          >
            {(document) => <DocumentRow key={document.name} of={document} />}
          </ListTable>
        </div>
        <SearchPanel />
      </div>
    </Page>
  );
}
