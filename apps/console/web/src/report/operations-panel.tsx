import type { OperationsReport, Percentiles, ReportPeriod } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { duration, noFigure } from '../ui/figures.js';
import { Loaded } from '../ui/loaded.js';
import { Panel } from '../ui/page.js';
import { FigureList, shareFigure, type Figure } from './figure-list.js';
import { reportQuery } from './report-query.js';

function average(value: number, note: string): Figure {
  const digits = value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 };
  return { value: value.toLocaleString(undefined, digits), note };
}

function timing(times: Percentiles | null): Figure {
  if (!times) return { value: noFigure, note: 'No such case yet' };
  return { value: duration(times.p50Ms), note: `at p50; ${duration(times.p95Ms)} at p95` };
}

function Figures({ report }: { report: OperationsReport }): ReactNode {
  if (report.cases === 0)
    return <p className="muted">Makegood handled no ticket in this period.</p>;
  const { modelCalls, outsideCalls, promptTokens, costMicros } = report.perTicket;
  return (
    <FigureList
      of={{
        Completed: shareFigure(report.completed, 'cases'),
        'Resolved with no person': shareFigure(report.withoutPerson, 'cases'),
        Escalated: shareFigure(report.escalated, 'cases'),
        'Overridden by a reviewer': shareFigure(report.overridden, 'cases'),
        'Time to first answer': timing(report.latency),
        'Time to resolution': timing(report.resolution),
        'Model calls': average(modelCalls, 'per ticket'),
        'Outside calls': average(outsideCalls, 'per ticket'),
        'Prompt size': average(promptTokens, 'tokens per ticket'),
        'Model cost':
          costMicros === null
            ? { value: noFigure, note: 'No call had a price' }
            : average(costMicros / 1e6, 'per ticket, as it is priced'),
      }}
    />
  );
}

export function OperationsPanel({ period }: { period: ReportPeriod }): ReactNode {
  const query = useQuery(reportQuery<OperationsReport>('operations', period));
  return (
    <Panel
      title="How tickets were handled"
      aside={<small>Live and shadow tickets together; imported ones have no part</small>}
    >
      <Loaded query={query}>{(report) => <Figures report={report} />}</Loaded>
    </Panel>
  );
}
