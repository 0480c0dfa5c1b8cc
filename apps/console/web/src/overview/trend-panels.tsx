import type { Overview, OverviewSpan } from '@makegood/contracts';
import { minorUnitDigits } from '@makegood/money/currency';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { caseStates } from '../case-detail/states.js';
import { money } from '../ui/amounts.js';
import { duration, percent, shareInPercent } from '../ui/figures.js';
import { Panel } from '../ui/page.js';
import { timeAxis } from './axes.js';
import { StepChart, type StepName } from './charts.js';
import { automationOf, refundedIn } from './headlines.js';

interface Shown {
  overview: Overview;
}

type Outcome = keyof OverviewSpan['outcomes'];
const outcomes: Outcome[] = ['refunded', 'answered', 'denied', 'escalated', 'shadowed', 'open'];

const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const fullDay = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const hour = new Intl.DateTimeFormat(undefined, { hour: 'numeric' });
const fullHour = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const compact = new Intl.NumberFormat(undefined, {
  notation: 'compact',
  maximumSignificantDigits: 3,
});

export function daysOf({ from, to }: OverviewSpan): string {
  return fullDay.formatRange(Date.parse(from), Date.parse(to) - 1);
}

function stepNames({ step, steps }: Overview): StepName[] {
  return steps.map((span) => {
    const from = Date.parse(span.from);
    return step === 'hour'
      ? { short: hour.format(from), long: fullHour.format(from) }
      : { short: day.format(from), long: daysOf(span) };
  });
}

function outcomesIn({ period }: Overview): { outcome: Outcome; name: string; ink: string }[] {
  return outcomes
    .filter((outcome) => outcome !== 'shadowed' || period.outcomes.shadowed > 0)
    .map((outcome) => ({
      outcome,
      name: outcome === 'open' ? 'Still open' : caseStates[outcome][0],
      ink: `ink-${outcome}`,
    }));
}

export function VolumePanel({ overview }: Shown): ReactNode {
  const { period, step, steps } = overview;
  const shown = outcomesIn(overview);
  return (
    <Panel title="Cases and their outcomes" aside={<small>By the {step} of their opening</small>}>
      <ul className="outcomes">
        {shown.map(({ outcome, name, ink }) => (
          <li key={outcome}>
            <span className={`key ${ink}`}>
              {outcome === 'open' ? name : <Link href={`/cases?state=${outcome}`}>{name}</Link>}
            </span>
            <strong>{period.outcomes[outcome].toLocaleString()}</strong>{' '}
            <span className="muted">
              {shareInPercent({ count: period.outcomes[outcome], of: period.cases })}
            </span>
          </li>
        ))}
      </ul>
      <StepChart
        title="Cases by outcome"
        marks="columns"
        height={210}
        steps={stepNames(overview)}
        series={shown.map(({ outcome, ...look }) => ({
          ...look,
          values: steps.map((span) => span.outcomes[outcome]),
        }))}
        format={(count) => count.toLocaleString()}
        formatTick={(count) => compact.format(count)}
      />
    </Panel>
  );
}

interface MoneyProps extends Shown {
  currency: string | undefined;
  addressFor: (currency: string) => string;
}

/** One currency at a time, since they can share neither a sum nor an axis. */
export function MoneyPanel({ overview, currency, addressFor }: MoneyProps): ReactNode {
  const { period, steps } = overview;
  return (
    <Panel title="Money refunded" aside={<small>As the provider confirmed it</small>}>
      {currency ? (
        <>
          <nav className="currencies" aria-label="Currency">
            {period.refunded.map(({ currency: code, amountMinor }) => (
              <Link key={code} href={addressFor(code)} aria-current={code === currency}>
                {code} <strong>{money(amountMinor, code)}</strong>
              </Link>
            ))}
          </nav>
          <StepChart
            title={`Money refunded in ${currency}`}
            marks="columns"
            steps={stepNames(overview)}
            series={[
              {
                name: 'Refunded',
                ink: 'ink-refunded',
                values: steps.map((span) => refundedIn(span, currency)),
              },
            ]}
            format={(minor) => money(minor, currency)}
            formatTick={(minor) => compact.format(minor / 10 ** minorUnitDigits(currency))}
          />
        </>
      ) : (
        <p className="muted">Nothing was refunded in this period.</p>
      )}
    </Panel>
  );
}

export function AutomationPanel({ overview }: Shown): ReactNode {
  const series = {
    name: 'Resolved with no person',
    ink: 'ink-answered',
    values: overview.steps.map(automationOf),
  };
  return (
    <Panel title="Automation rate" aside={<Link href="/report">See the report</Link>}>
      <p className="keys">
        <span className={`key ${series.ink}`}>{series.name}</span>
      </p>
      <StepChart
        title="Automation rate"
        marks="lines"
        steps={stepNames(overview)}
        series={[series]}
        format={percent}
      />
    </Panel>
  );
}

export function ResolutionPanel({ overview }: Shown): ReactNode {
  const times = overview.steps.map(({ resolution }) => resolution);
  const series = [
    { name: 'Median', ink: 'ink-refunded', values: times.map((time) => time?.p50Ms ?? null) },
    { name: '95% within', ink: 'ink-escalated', values: times.map((time) => time?.p95Ms ?? null) },
  ];
  return (
    <Panel title="Time to resolution" aside={<small>From the first message</small>}>
      <p className="keys">
        {series.map(({ name, ink }) => (
          <span key={name} className={`key ${ink}`}>
            {name}
          </span>
        ))}
      </p>
      <StepChart
        title="Time to resolution"
        marks="lines"
        steps={stepNames(overview)}
        series={series}
        format={duration}
        axisFor={timeAxis}
      />
    </Panel>
  );
}
