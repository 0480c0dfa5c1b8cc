import type { AgreementReport, CaseSource } from '@makegood/contracts';
import { useIsFetching, useQuery } from '@tanstack/react-query';
import { ChartSpline, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { refresh } from '../api/cache.js';
import { Button } from '../ui/button.js';
import { Loaded } from '../ui/loaded.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { Time, useNow } from '../ui/time.js';
import { counted } from '../ui/words.js';
import { AgreementPanel, DisagreementsPanel, FalseApprovalsPanel } from './agreement-panels.js';
import { LimitPanel } from './limit-panel.js';
import { HowToGetCases } from './no-cases.js';
import { OperationsPanel } from './operations-panel.js';
import { PatternsPanel } from './patterns-panel.js';
import { reportQuery } from './report-query.js';
import { ScopeBar, sourceNames } from './scope-bar.js';
import { scopeOf, type Filters } from './scope.js';

function basisOf({ sources, publication }: AgreementReport): string {
  const each = (Object.keys(sourceNames) as CaseSource[])
    .filter((source) => sources[source] > 0)
    .map((source) => counted(sources[source], `${source} case`));
  return `Publication ${publication} against what people did, over ${new Intl.ListFormat('en').format(each)}.`;
}

function Findings({
  report,
  isFiltered,
}: {
  report: AgreementReport;
  isFiltered: boolean;
}): ReactNode {
  if (report.cases === 0) {
    return (
      <Empty
        icon={<ChartSpline />}
        title={isFiltered ? 'No case matches' : 'No cases to report on yet'}
      >
        <HowToGetCases />
        {isFiltered && <Link href="/report">Clear filters</Link>}
      </Empty>
    );
  }
  return (
    <>
      <div className="two-columns level">
        <FalseApprovalsPanel report={report} />
        <AgreementPanel report={report} />
      </div>
      <PatternsPanel report={report} />
      <LimitPanel curves={report.curves} barPercent={report.barPercent} />
      <DisagreementsPanel report={report} />
    </>
  );
}

export function ReportPage(): ReactNode {
  const [search] = useSearchParams();
  const filters: Filters = Object.fromEntries(search);
  const scope = scopeOf(filters, new Date(useNow()));
  const query = useQuery(reportQuery<AgreementReport>('agreement', scope));
  const isWorking = useIsFetching({ queryKey: ['report'] }) > 0;
  const isFiltered = Object.values(scope).some(Boolean);
  return (
    <Page
      title="Report"
      about={
        query.data?.cases ? basisOf(query.data) : 'The policy in force, against what people did.'
      }
    >
      <div className="toolbar">
        <ScopeBar filters={filters} scope={scope} />
        <small className="pushed" role="status">
          {isWorking && 'Deciding every case again…'}
          {!isWorking && query.data && (
            <>
              Worked out <Time at={new Date(query.dataUpdatedAt).toISOString()} />
            </>
          )}
        </small>
        <Button busy={isWorking} onPress={() => refresh('report')}>
          <RefreshCw /> Refresh
        </Button>
      </div>
      <Loaded query={query}>
        {(report) => <Findings report={report} isFiltered={isFiltered} />}
      </Loaded>
      <OperationsPanel period={{ from: scope.from, to: scope.to }} />
    </Page>
  );
}
