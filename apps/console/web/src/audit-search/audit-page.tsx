import type { FoundRecord } from '@makegood/contracts';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { useList } from '../api/lists.js';
import { withQuery } from '../api/request.js';
import { ListTable } from '../ui/loaded.js';
import { Empty, Notice } from '../ui/notices.js';
import { Details, Page } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { BundlePanel, CheckpointPanel } from './evidence-panels.js';
import { FilterForm } from './filter-form.js';
import {
  bundleScopeOf,
  filtersIn,
  isCaseId,
  mistakeIn,
  searchOf,
  type Filters,
} from './filters.js';

function SearchLink({ by, children }: { by: Partial<Filters>; children: string }): ReactNode {
  return (
    <Link href={withQuery('/audit', by)}>
      <bdi>{children}</bdi>
    </Link>
  );
}

function RecordRow({ record }: { record: FoundRecord }): ReactNode {
  const { position, time, type, subject, actor, requestId, source, sequence, hash, data } = record;
  const isCase = isCaseId(subject);
  return (
    <tr className="top">
      <td className="amount muted roomy-only">{position}</td>
      <td className="nowrap">
        <Time at={time} as="exact" />
      </td>
      <td className="fill">
        <details>
          <summary title={type}>{type.replace(/^makegood\.|\.v\d+$/g, '')}</summary>
          <Details
            of={{
              Case: isCase && <Link href={`/cases/${subject}`}>{subject}</Link>,
              Request: <SearchLink by={{ requestId }}>{requestId}</SearchLink>,
              Number: `${sequence} of ${source}`,
              Hash: <pre>{hash}</pre>,
              Data: <pre>{JSON.stringify(data, null, 2)}</pre>,
            }}
          />
        </details>
      </td>
      <td className="nowrap">
        {isCase ? (
          <SearchLink by={{ caseId: subject }}>{`Case …${subject.slice(-8)}`}</SearchLink>
        ) : (
          <bdi className="clipped">{subject}</bdi>
        )}
      </td>
      <td className="nowrap">
        {actor.kind === 'customer' ? (
          'the customer'
        ) : (
          <SearchLink by={{ actorId: actor.id }}>{actor.id}</SearchLink>
        )}
      </td>
    </tr>
  );
}

function Records({ filters }: { filters: Filters }): ReactNode {
  const list = useList<FoundRecord>('audit', '/v1/audit/search', searchOf(filters));
  const isFiltered = Object.values(filters).some(Boolean);
  return (
    <ListTable
      list={list}
      label="Records"
      empty={
        <Empty icon={<SearchX />} title={isFiltered ? 'No record matches' : 'No records yet'}>
          {isFiltered && <p>Ids and names have to match in full.</p>}
        </Empty>
      }
      head={
        <>
          <th className="amount roomy-only">Record</th>
          <th>When</th>
          <th>Event</th>
          <th>About</th>
          <th>By</th>
        </>
      }
    >
      {(record) => <RecordRow key={record.position} record={record} />}
    </ListTable>
  );
}

export function AuditPage(): ReactNode {
  const [search] = useSearchParams();
  const filters = filtersIn(search);
  const mistake = mistakeIn(filters);
  return (
    <Page title="Audit" about="Every record of the sealed trail, newest first.">
      <div className="audit-evidence">
        <CheckpointPanel />
        <BundlePanel key={search.toString()} scope={mistake ? undefined : bundleScopeOf(filters)} />
      </div>
      <FilterForm key={search.toString()} filters={filters} />
      {mistake ? <Notice tone="bad">{mistake}</Notice> : <Records filters={filters} />}
    </Page>
  );
}
