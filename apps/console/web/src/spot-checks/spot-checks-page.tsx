import type { SpotCheck, SpotCheckStanding } from '@makegood/contracts';
import { queryOptions, useQuery } from '@tanstack/react-query';
import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { slowMs } from '../api/cache.js';
import { useList } from '../api/lists.js';
import { request, withQuery } from '../api/request.js';
import { controlsQuery } from '../operations/controls.js';
import { StandingPanel } from '../report/standing.js';
import { money } from '../ui/amounts.js';
import { percent } from '../ui/figures.js';
import { ActionsHeading, ListTable, Loaded } from '../ui/loaded.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { Tabs } from '../ui/tabs.js';
import { Time } from '../ui/time.js';
import { inWords } from '../ui/words.js';
import { AnswerButtons } from './answering.js';

const standingQuery = queryOptions({
  queryKey: ['spot-checks', 'standing'],
  queryFn: () => request<SpotCheckStanding>('GET', '/v1/spot-checks/standing'),
  refetchInterval: slowMs,
});

export function SpotCheckCount(): ReactNode {
  const { data } = useQuery(standingQuery);
  if (!data?.pending) return null;
  return <span className="count">{data.pending < 1000 ? data.pending : '999+'}</span>;
}

const views = [
  { status: 'pending', label: 'Waiting', empty: 'No spot check is waiting' },
  { status: 'agreed', label: 'Agreed', empty: 'Nobody has agreed with one yet' },
  { status: 'disagreed', label: 'Disagreed', empty: 'Nobody has disagreed with one' },
] as const;

function SpotCheckRow({ check }: { check: SpotCheck }): ReactNode {
  const { caseId, orderId, amountMinor, currency, reason, createdAt, answer } = check;
  return (
    <tr>
      <td className="nowrap">
        <Link href={`/cases/${caseId}`}>{orderId}</Link>
      </td>
      <td className="amount">{money(amountMinor, currency)}</td>
      <td className="roomy-only nowrap">
        <span className="claim">{reason ? inWords(reason) : 'None given'}</span>
      </td>
      <td className="roomy-only nowrap">
        <Time at={createdAt} />
      </td>
      {answer ? (
        <td className="fill">
          <p className="prose">{answer.reason}</p>
          <small>
            {answer.reviewerName} · <Time at={answer.at} />
          </small>
        </td>
      ) : (
        <td className="actions">
          <AnswerButtons check={check} />
        </td>
      )}
    </tr>
  );
}

export function SpotChecksPage(): ReactNode {
  const [search] = useSearchParams();
  const view = views.find(({ status }) => status === search.get('status')) ?? views[0];
  const list = useList<SpotCheck>('spot-checks', '/v1/spot-checks', { status: view.status });
  const standing = useQuery(standingQuery);
  const share = useQuery(controlsQuery).data?.spotCheckPercent;
  return (
    <Page
      title="Spot checks"
      about="A sample of the automatic refunds, oldest first. Say whether you would have paid each."
    >
      <div className="stack readable">
        <Loaded query={standing}>
          {({ falseApprovals, barPercent }) => (
            <StandingPanel
              falseApprovals={falseApprovals}
              barPercent={barPercent}
              counts="spot checks ended in disagreement"
            >
              <small>Over the bar, automatic approval switches itself off.</small>
            </StandingPanel>
          )}
        </Loaded>
        <div className="toolbar">
          <Tabs
            label="Views"
            tabs={views.map(({ status, label }) => ({
              label,
              href: withQuery('/spot-checks', { status }),
              isCurrent: status === view.status,
            }))}
          />
        </div>
        <ListTable
          list={list}
          label="Spot checks"
          empty={
            <Empty icon={<ClipboardCheck />} title={view.empty}>
              {share !== undefined && (
                <p>{percent(share)} of automatic refunds are picked for one.</p>
              )}
            </Empty>
          }
          head={
            <>
              <th>Order</th>
              <th className="amount">Amount</th>
              <th className="roomy-only">Customer says</th>
              <th className="roomy-only">Picked</th>
              {view.status === 'pending' ? <ActionsHeading /> : <th>Reviewer says</th>}
            </>
          }
        >
          {(check) => <SpotCheckRow key={check.id} check={check} />}
        </ListTable>
      </div>
    </Page>
  );
}
