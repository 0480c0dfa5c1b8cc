import type { Trace } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { actsAs, useSession } from '../access/session.js';
import { liveMs } from '../api/cache.js';
import { request } from '../api/request.js';
import { FigureList } from '../report/figure-list.js';
import { Loaded } from '../ui/loaded.js';
import { Notice } from '../ui/notices.js';
import { Details, Panel } from '../ui/page.js';
import { withLocalTimes } from '../ui/time.js';
import { caseFileQuery, casePath } from './case-file.js';
import { RefundRecordPanel, type Reasons } from './refund-record.js';
import { StateBadge } from './states.js';
import { Timeline } from './timeline.js';
import './trail.css';

function Summary({ trace }: { trace: Trace }): ReactNode {
  const { state, hasEnded, why, counts, requestIds } = trace;
  const figure = (count: number): { value: string } => ({ value: count.toLocaleString() });
  const requests = requestIds.map((id, index) => [
    `Request ${index + 1}`,
    <code key={id}>{id}</code>,
  ]);
  return (
    <Panel
      title={hasEnded ? 'Why it ended' : 'Where it stands'}
      aside={<StateBadge state={state} />}
    >
      <p>{withLocalTimes(why)}</p>
      <FigureList
        of={{
          'Model calls': figure(counts.modelCalls),
          'Outside calls': figure(counts.outsideCalls),
          Retries: figure(counts.retries),
          'Validation failures': figure(counts.validationFailures),
        }}
      />
      <Details of={Object.fromEntries(requests) as Record<string, ReactNode>} />
    </Panel>
  );
}

function Gaps({ gaps }: Pick<Trace, 'gaps'>): ReactNode {
  if (gaps.length === 0) return null;
  const missing = gaps.map(
    ({ source, from, to }) => `${source} ${from}${to > from ? `–${to}` : ''}`,
  );
  return (
    <Notice tone="warning">
      Events are missing from the trail: {missing.join(', ')}. On a case under way, they may only be
      late.
    </Notice>
  );
}

/** The trail holds reviewers' reasons by reference. They come from approval, for those who may read them. */
function useReasons(caseId: string): Reasons {
  const enabled = actsAs(useSession(), 'reviewer');
  const { data: file } = useQuery({ ...caseFileQuery(caseId), enabled });
  const reviews = file?.proposal?.approvals.flatMap((approval) => approval.reviews) ?? [];
  return new Map(reviews.map(({ id, reason }) => [id, reason]));
}

export function Trail({ caseId }: { caseId: string }): ReactNode {
  const reasons = useReasons(caseId);
  const query = useQuery({
    queryKey: ['case', caseId, 'trace'],
    queryFn: () => request<Trace>('GET', `${casePath(caseId)}/trace`),
    refetchInterval: liveMs,
  });
  return (
    <Loaded query={query}>
      {(trace) => (
        <div className="trail stack">
          <Gaps gaps={trace.gaps} />
          <Summary trace={trace} />
          <Timeline trace={trace} />
          {trace.refunds.map((record) => (
            <RefundRecordPanel
              key={`${record.revision}/${record.round}`}
              record={record}
              reasons={reasons}
            />
          ))}
        </div>
      )}
    </Loaded>
  );
}
