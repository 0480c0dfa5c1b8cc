import type { LimitCurve } from '@makegood/contracts';
import { useState, type ReactNode } from 'react';
import { money } from '../ui/amounts.js';
import { countOf, noFigure, percent, shareInPercent } from '../ui/figures.js';
import { Table } from '../ui/loaded.js';
import { Badge } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { LimitChart } from './limit-chart.js';
import { StandingBadge, standings } from './standing.js';

function Legend({ barPercent }: { barPercent: number }): ReactNode {
  return (
    <ul className="legend" aria-label="Legend">
      {Object.entries(standings).map(([standing, { label, tone }]) => (
        <li key={standing} className={tone}>
          <svg className="chart" aria-hidden>
            <circle
              className={standing === 'not_enough_cases' ? 'dot hollow' : 'dot'}
              cx="50%"
              cy="50%"
              r={4}
            />
          </svg>
          {label}
        </li>
      ))}
      <li className="neutral">
        <svg className="chart" aria-hidden>
          <line className="whisker" x1="50%" x2="50%" y2="100%" />
        </svg>
        Up to the 95% bound
      </li>
      <li>
        <svg className="chart" aria-hidden>
          <line className="bar" x2="100%" y1="50%" y2="50%" />
        </svg>
        Your bar, {percent(barPercent)}
      </li>
    </ul>
  );
}

function LimitTable({ curve }: { curve: LimitCurve }): ReactNode {
  return (
    <Table
      label={`Automatic limits in ${curve.currency}`}
      head={
        <>
          <th>Limit</th>
          <th className="number">Coverage</th>
          <th className="number">False approvals</th>
          <th className="number">Rate</th>
          <th className="number">At most</th>
          <th>Against the bar</th>
        </>
      }
    >
      {curve.points.map(({ limitMinor, coverage, falseApprovals }) => (
        <tr key={limitMinor} className="compact nowrap">
          <td>
            {money(limitMinor, curve.currency)}{' '}
            {limitMinor === curve.limitMinor && <Badge tone="accent">Now</Badge>}
          </td>
          <td className="number">{shareInPercent(coverage)}</td>
          <td className="number">{countOf(falseApprovals)}</td>
          <td className="number">{shareInPercent(falseApprovals)}</td>
          <td className="number">
            {falseApprovals.of > 0 ? percent(falseApprovals.upperPercent) : noFigure}
          </td>
          <td>
            <StandingBadge of={falseApprovals} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

function adviceOn({ points, currency, limitMinor }: LimitCurve): string {
  const now =
    limitMinor === null
      ? `The policy has no automatic limit in ${currency}.`
      : `The limit is now ${money(limitMinor, currency)}.`;
  const highest = points.findLast(({ falseApprovals }) => falseApprovals.standing === 'under_bar');
  if (!highest) return `${now} None of these limits is shown to be under the bar.`;
  const coverage = shareInPercent(highest.coverage);
  return `${now} The highest here that is under the bar is ${money(highest.limitMinor, currency)}, with a coverage of ${coverage}.`;
}

export function LimitPanel({
  curves,
  barPercent,
}: {
  curves: LimitCurve[];
  barPercent: number;
}): ReactNode {
  const [chosen, setChosen] = useState('');
  const drawable = curves.filter(({ points }) => points.length > 0);
  const curve = drawable.find(({ currency }) => currency === chosen) ?? drawable[0];
  if (!curve) return null;
  const currencies = drawable.length > 1 && (
    <select
      aria-label="Currency"
      value={curve.currency}
      onChange={({ target }) => setChosen(target.value)}
    >
      {drawable.map(({ currency }) => (
        <option key={currency}>{currency}</option>
      ))}
    </select>
  );
  return (
    <Panel title="As the automatic limit rises" aside={currencies}>
      <p className="muted">{adviceOn(curve)}</p>
      <LimitChart curve={curve} barPercent={barPercent} />
      <Legend barPercent={barPercent} />
      <details>
        <summary>Show as a table</summary>
        <LimitTable curve={curve} />
      </details>
    </Panel>
  );
}
