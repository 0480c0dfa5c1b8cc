import type { Controls, Overview, Page, ServicesHealth } from '@makegood/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { slowMs } from '../api/cache.js';
import { request, withQuery, type Parameters } from '../api/request.js';
import { controlsQuery } from '../operations/controls.js';
import { Loaded, type Reading } from '../ui/loaded.js';
import { Badge } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { inWords } from '../ui/words.js';

const countedUpTo = 50;

interface CheckProps {
  name: string;
  /** Left out for someone who can do nothing about it. */
  href?: string | undefined;
  /** Empty when all is well. */
  findings: Pick<Reading<string[]>, 'data' | 'error'>;
}

function Check({ name, href, findings: { data, error } }: CheckProps): ReactNode {
  return (
    <li className="entry">
      {href ? <Link href={href}>{name}</Link> : <span>{name}</span>}
      <div className="badges">
        {error && <Badge tone="bad">Not known</Badge>}
        {!error && !data && <Badge>Checking</Badge>}
        {!error && data?.length === 0 && <Badge tone="good">None</Badge>}
        {!error &&
          data?.map((finding) => (
            <Badge key={finding} tone="warning">
              {finding}
            </Badge>
          ))}
      </div>
    </li>
  );
}

function countFound(count: number, hasMore = false): string[] {
  return count === 0 ? [] : [`${count.toLocaleString()}${hasMore ? '+' : ''}`];
}

/** Counts the first page of each list. */
function useCount(
  subject: string,
  paths: string[],
  filters: Parameters = {},
): UseQueryResult<string[]> {
  const firstPageOf = (path: string): Promise<Page<unknown>> =>
    request('GET', withQuery(path, { ...filters, limit: countedUpTo }));
  return useQuery({
    queryKey: [subject, paths, filters],
    queryFn: () => Promise.all(paths.map(firstPageOf)),
    select: (pages) =>
      countFound(
        pages.flatMap(({ items }) => items).length,
        pages.some(({ nextCursor }) => nextCursor),
      ),
    refetchInterval: slowMs,
  });
}

function DeadLetters({ health }: { health: ServicesHealth }): ReactNode {
  const paths = Object.entries(health)
    .filter(([, state]) => state !== 'unreachable')
    .map(([service]) => `/v1/services/${service}/dead-letters`);
  const findings = useCount('dead-letter-count', paths);
  return <Check name="Dead letters" href="/operations" findings={findings} />;
}

function OverdueReviews(): ReactNode {
  const findings = useCount('overdue-count', ['/v1/approvals'], { escalated: true });
  return (
    <Check name="Reviews overdue or passed on" href="/queue?escalated=true" findings={findings} />
  );
}

function brakesIn(controls: Controls): string[] {
  const { paymentsPaused, mode, heldPublications, autoApprovePercent } = controls;
  return [
    paymentsPaused && 'Payments paused',
    mode === 'shadow' && 'Shadow mode',
    heldPublications.length > 0 && 'Publication held',
    autoApprovePercent < 100 && `${autoApprovePercent}% automatic`,
  ].filter((brake) => brake !== false);
}

function Services({ health }: { health: ServicesHealth }): ReactNode {
  return (
    <ul className="services" aria-label="Services">
      {Object.entries(health).map(([service, state]) => (
        <li key={service} className={state === 'ready' ? 'good' : 'bad'}>
          {state === 'ready' ? <CircleCheck /> : <CircleX />}
          <span>
            {inWords(service)} <small>{state === 'ready' ? 'Up' : inWords(state)}</small>
          </span>
        </li>
      ))}
    </ul>
  );
}

/** Each line is read by itself, so that a service that is down hides no other's news. */
export function HealthPanel({ overview }: { overview: Reading<Overview> }): ReactNode {
  const session = useSession();
  const operations = actsAs(session, 'admin') ? '/operations' : undefined;
  const brakes = useQuery({ ...controlsQuery, select: brakesIn });
  const services = useQuery({
    queryKey: ['services-health'],
    queryFn: () => request<ServicesHealth>('GET', '/health/services'),
    refetchInterval: slowMs,
  });
  const unpaid = (kind: keyof Overview['unpaid']): CheckProps['findings'] => ({
    data: overview.data && countFound(overview.data.unpaid[kind]),
    error: overview.error,
  });
  const refunding = '/cases?state=refunding';
  return (
    <Panel title="Health" aside={<small>Right now</small>}>
      <Loaded query={services}>{(health) => <Services health={health} />}</Loaded>
      <ul className="rows health-checks">
        {actsAs(session, 'reviewer') && <OverdueReviews />}
        <Check
          name="Refunds in doubt"
          href={operations ?? refunding}
          findings={unpaid('inDoubt')}
        />
        <Check name="Refunds held by a brake" href={refunding} findings={unpaid('held')} />
        {operations && services.data && <DeadLetters health={services.data} />}
        <Check name="Brakes" href={operations} findings={brakes} />
      </ul>
    </Panel>
  );
}
