import type { KnowledgeQuery, KnowledgeResults } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { request, withQuery } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Input, Select } from '../ui/fields.js';
import { Loaded } from '../ui/loaded.js';
import { Badge, Notice } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { versionPath } from './documents.js';

type Asked = Omit<KnowledgeQuery, 'limit'>;

function Results({ asked }: { asked: Asked }): ReactNode {
  const query = useQuery({
    queryKey: ['knowledge', 'search', asked],
    queryFn: () => request<KnowledgeResults>('GET', withQuery('/v1/knowledge/search', asked)),
  });
  return (
    <Loaded query={query}>
      {({ passages, contradictions, usedEmbeddings }) => (
        <>
          {contradictions.slice(0, 3).map(({ passageIds, explanation }) => (
            <Notice key={passageIds.join()} tone="warning">
              {explanation}
            </Notice>
          ))}
          <p className="muted" role="status">
            {passages.length === 0
              ? `Nothing was found in the ${asked.versions} versions.`
              : `Best first, by ${usedEmbeddings ? 'words and meaning' : 'words'}.`}
          </p>
          <ol className="passages">
            {passages.map((passage) => (
              <li key={passage.id}>
                <div className="entry">
                  <Link href={versionPath(passage, passage.id)} dir="auto">
                    {passage.heading ?? passage.document}
                  </Link>
                  <Badge>
                    {passage.document}, version {passage.version}
                  </Badge>
                </div>
                <p className="prose" dir="auto">
                  {passage.text}
                </p>
              </li>
            ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}

/** The search is in the address, so that Back returns to its results. */
export function SearchPanel(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const asked: Asked = {
    q: search.get('q') ?? '',
    versions: search.get('versions') === 'newest' ? 'newest' : 'pinned',
    audience: search.get('audience') === 'customers' ? 'customers' : 'staff',
  };
  const ask = (change: Partial<Asked>): void =>
    setSearch({ ...asked, ...change }, { replace: true });
  return (
    <Panel title="Search">
      <form
        className="field-row"
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          const typed = new FormData(event.currentTarget).get('q');
          ask({ q: typeof typed === 'string' ? typed.trim() : '' });
        }}
      >
        <Input label="Words or a question" name="q" defaultValue={asked.q} maxLength={1000} />
        <Button type="submit">Search</Button>
      </form>
      <div className="field-row">
        <Select
          label="Versions"
          value={asked.versions}
          onChange={(versions) => ask({ versions })}
          options={[
            ['pinned', 'Those in force'],
            ['newest', 'The newest'],
          ]}
        />
        <Select
          label="As seen by"
          value={asked.audience}
          onChange={(audience) => ask({ audience })}
          options={[
            ['staff', 'Staff'],
            ['customers', 'Customers'],
          ]}
        />
      </div>
      {asked.q !== '' && <Results asked={asked} />}
    </Panel>
  );
}
