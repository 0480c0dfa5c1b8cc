import type { Overview } from '@makegood/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { slowMs } from '../api/cache.js';
import { request, withQuery } from '../api/request.js';
import { Loaded } from '../ui/loaded.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { Headlines } from './headlines.js';
import { HealthPanel } from './health-panel.js';
import { browserTimeZone, MonthEndButton } from './month-end-button.js';
import { PeriodBar, type Choices } from './period-bar.js';
import {
  AutomationPanel,
  daysOf,
  MoneyPanel,
  ResolutionPanel,
  VolumePanel,
} from './trend-panels.js';
import './overview.css';

interface FiguresProps {
  overview: Overview;
  choices: Choices;
  health: ReactNode;
}

function Figures({ overview, choices, health }: FiguresProps): ReactNode {
  const { cases, refunded } = overview.period;
  const { currency } =
    refunded.find((total) => total.currency === choices.currency) ?? refunded[0] ?? {};
  if (cases === 0 && refunded.length === 0) {
    return (
      <div className="beside-health">
        <Empty icon={<ChartColumn />} title="No cases in this period">
          <p>Live and shadow tickets show here as they come in. Imported ones are in the report.</p>
        </Empty>
        {health}
      </div>
    );
  }
  return (
    <>
      <Headlines overview={overview} currency={currency} />
      <div className="beside-health">
        <VolumePanel overview={overview} />
        {health}
      </div>
      <div className="trends">
        <MoneyPanel
          overview={overview}
          currency={currency}
          addressFor={(code) => withQuery('/overview', { ...choices, currency: code })}
        />
        <AutomationPanel overview={overview} />
        <ResolutionPanel overview={overview} />
      </div>
    </>
  );
}

export function OverviewPage(): ReactNode {
  const session = useSession();
  const [search] = useSearchParams();
  const choices: Choices = Object.fromEntries(search);
  const { days, first, last } = choices;
  const path = withQuery('/v1/reports/overview', { days, first, last, timeZone: browserTimeZone });
  const query = useQuery({
    queryKey: ['overview', path],
    queryFn: () => request<Overview>('GET', path),
    placeholderData: keepPreviousData,
    refetchInterval: 2 * slowMs,
  });
  const health = <HealthPanel overview={query} />;
  return (
    <Page
      title="Overview"
      about={query.data ? daysOf(query.data.period) : 'What came in, and what became of it.'}
      actions={
        <div className="toolbar">
          <PeriodBar choices={choices} />
          {actsAs(session, 'auditor') && <MonthEndButton />}
        </div>
      }
    >
      <Loaded query={query}>
        {(overview) => <Figures overview={overview} choices={choices} health={health} />}
      </Loaded>
      {query.isLoadingError && health}
    </Page>
  );
}
