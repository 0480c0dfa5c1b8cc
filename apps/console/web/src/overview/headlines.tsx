import type { Overview, OverviewSpan } from '@makegood/contracts';
import { TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { money } from '../ui/amounts.js';
import { duration, noFigure, percent } from '../ui/figures.js';
import { counted, inWords } from '../ui/words.js';

export function automationOf({ withoutPerson, cases }: OverviewSpan): number | null {
  return cases === 0 ? null : (100 * withoutPerson) / cases;
}

export function refundedIn({ refunded }: OverviewSpan, currency: string): number {
  return refunded.find((total) => total.currency === currency)?.amountMinor ?? 0;
}

interface HeadlineProps {
  term: string;
  overview: Overview;
  measure: (span: OverviewSpan) => number | null;
  format: (value: number) => string;
  /** Left out, neither way is better. */
  better?: 'up' | 'down';
  note: string;
}

function Headline({ term, overview, measure, format, better, note }: HeadlineProps): ReactNode {
  const [now, before] = [measure(overview.period), measure(overview.previous)];
  const canCompare = now !== null && before !== null && overview.previous.cases > 0;
  const way = canCompare && now > before ? 'up' : 'down';
  const tone = better ? (way === better ? 'good' : 'warning') : 'neutral';
  return (
    <div className="panel">
      <dt>{term}</dt>
      <dd>
        <div className="headline">
          <strong>{now === null ? noFigure : format(now)}</strong>
        </div>
        <small>{note}</small>
        {canCompare && format(now) !== format(before) && (
          <small className={`change ${tone}`}>
            {way === 'up' ? <TrendingUp /> : <TrendingDown />} {inWords(way)} from {format(before)}
          </small>
        )}
      </dd>
    </div>
  );
}

export function Headlines({
  overview,
  currency,
}: {
  overview: Overview;
  currency: string | undefined;
}): ReactNode {
  const { outcomes, withoutPerson, resolution, refunded } = overview.period;
  const payments = refunded.find((total) => total.currency === currency)?.payments ?? 0;
  return (
    <dl className="headlines">
      <Headline
        term="Cases"
        overview={overview}
        measure={({ cases }) => cases}
        format={(count) => count.toLocaleString()}
        note={`${outcomes.open.toLocaleString()} still open`}
      />
      <Headline
        term={refunded.length > 1 ? `Refunded in ${currency}` : 'Refunded'}
        overview={overview}
        measure={(span) => (currency ? refundedIn(span, currency) : null)}
        format={(minor) => (currency ? money(minor, currency) : noFigure)}
        note={`on ${counted(payments, 'payment')}, less reversals`}
      />
      <Headline
        term="Automation rate"
        overview={overview}
        measure={automationOf}
        format={percent}
        better="up"
        note={`${counted(withoutPerson, 'case')} resolved with no person`}
      />
      <Headline
        term="Time to resolution"
        overview={overview}
        measure={(span) => span.resolution?.p50Ms ?? null}
        format={duration}
        better="down"
        note={resolution ? `median; 95% within ${duration(resolution.p95Ms)}` : 'No such case yet'}
      />
    </dl>
  );
}
