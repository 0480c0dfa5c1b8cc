import type { DocumentVersion, KnowledgeDocument } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams, useSearchParams } from 'wouter';
import { slowMs } from '../api/cache.js';
import { request } from '../api/request.js';
import { Loaded } from '../ui/loaded.js';
import { Badge, Notice } from '../ui/notices.js';
import { Page, Panel } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { audiences, StateBadge, versionPath } from './documents.js';
import { PassagesPanel } from './passages-panel.js';
import { PinsButton } from './pins-button.js';
import { UploadButton } from './upload-button.js';

const whileIndexingMs = 700;

function Versions({ of, shown }: { of: KnowledgeDocument; shown?: DocumentVersion }): ReactNode {
  return (
    <Panel title="Versions">
      <ol className="passages">
        {of.versions.map((each) => (
          <li key={each.version} aria-current={each === shown}>
            <div className="entry">
              <Link href={versionPath(each)}>Version {each.version}</Link>
              <span className="badges">
                {each.version === of.pinnedVersion && <Badge tone="accent">In force</Badge>}
                <StateBadge of={each} />
              </span>
            </div>
            <small>
              {audiences[each.audience]} · <bdi>{each.uploaded.name}</bdi> ·{' '}
              <Time at={each.uploaded.at} />
            </small>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

export function DocumentPage(): ReactNode {
  const { name } = useParams<{ name: string }>();
  const [search] = useSearchParams();
  const query = useQuery({
    queryKey: ['knowledge', 'document', name],
    queryFn: () => request<KnowledgeDocument>('GET', `/v1/knowledge/${encodeURIComponent(name)}`),
    refetchInterval: ({ state: { data } }) =>
      data?.versions.some(({ state }) => state === 'indexing') ? whileIndexingMs : slowMs,
  });
  const wanted = search.get('version');
  const shown = query.data?.versions.find(({ version }) => !wanted || String(version) === wanted);
  return (
    <Page
      title={name}
      about={
        <>
          A document in <Link href="/knowledge">Knowledge</Link>, as the passages that are searched
          and quoted.
        </>
      }
      actions={
        <div className="toolbar">
          {query.data && <UploadButton to={query.data} />}
          {shown?.state === 'ready' && <PinsButton proposed={shown} />}
        </div>
      }
    >
      <Loaded query={query}>
        {(document) => (
          <div className="two-columns document">
            {shown ? (
              <PassagesPanel of={shown} linked={search.get('passage')} />
            ) : (
              <Notice tone="warning">It has no version {wanted}.</Notice>
            )}
            <Versions of={document} shown={shown} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
