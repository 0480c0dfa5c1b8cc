import type { FalseApprovals } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { countOf, percent, percentOf, shareInPercent, ticksUpTo } from '../ui/figures.js';
import { Badge, type Tone } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { counted } from '../ui/words.js';

export const standings: Record<FalseApprovals['standing'], { label: string; tone: Tone }> = {
  under_bar: { label: 'Under the bar', tone: 'good' },
  over_bar: { label: 'Over the bar', tone: 'bad' },
  not_enough_cases: { label: 'Not enough cases yet', tone: 'warning' },
};

export function StandingBadge({ of }: { of: FalseApprovals }): ReactNode {
  const { label, tone } = standings[of.standing];
  return <Badge tone={tone}>{label}</Badge>;
}

interface AgainstBar {
  falseApprovals: FalseApprovals;
  barPercent: number;
}

function verdictOn({ falseApprovals, barPercent }: AgainstBar): string {
  const { standing, lowerPercent, upperPercent, casesNeeded, of } = falseApprovals;
  const bar = `your bar of ${percent(barPercent)}`;
  if (standing === 'under_bar') {
    return `With 95% confidence the true rate is at most ${percent(upperPercent)}, which is under ${bar}.`;
  }
  if (standing === 'over_bar') {
    return `With 95% confidence the true rate is at least ${percent(lowerPercent)}, which is over ${bar}.`;
  }
  const range = of > 0 ? `The true rate could be as high as ${percent(upperPercent)}. ` : '';
  if (casesNeeded === null) return `${range}These cases cannot show that it is under ${bar}.`;
  return `${range}It takes ${counted(casesNeeded, 'more case')}, none of them wrong, to show that it is under ${bar}.`;
}

/** The measured rate as a dot, in a band from its lower bound to its upper. */
function BoundChart({ falseApprovals, barPercent }: AgainstBar): ReactNode {
  const { lowerPercent, upperPercent, standing } = falseApprovals;
  const rate = percentOf(falseApprovals);
  // The bound of a handful of cases would squeeze the bar against the axis, so it runs off the end.
  const reach = Math.min(upperPercent, Math.max(10 * barPercent, 2 * rate));
  const ticks = ticksUpTo(Math.min(100, Math.max(2 * barPercent, reach)));
  const most = Math.max(...ticks);
  const x = (value: number): string => `${(100 * Math.min(value, most)) / most}%`;
  const label = `From ${percent(lowerPercent)} to ${percent(upperPercent)}, against a bar of ${percent(barPercent)}`;
  return (
    <div className={`bound-chart ${standings[standing].tone}`}>
      <svg className="chart" role="img" aria-label={label} height={62}>
        <rect className="track" y={24} width="100%" height={14} rx={3} />
        <rect
          className="band"
          x={x(lowerPercent)}
          y={24}
          width={x(Math.min(upperPercent, most) - lowerPercent)}
          height={14}
          rx={3}
        />
        <circle className="dot" cx={x(rate)} cy={31} r={4.5} />
        <line className="bar" x1={x(barPercent)} x2={x(barPercent)} y1={16} y2={43} />
        <text className="strong" x={x(barPercent)} dx={-10} y={11}>
          Bar {percent(barPercent)}
        </text>
        {ticks.map((tick) => (
          <text key={tick} x={x(tick)} y={57} textAnchor="middle">
            {percent(tick)}
          </text>
        ))}
      </svg>
    </div>
  );
}

interface StandingPanelProps extends AgainstBar {
  /** Follows "3 of 200". */
  counts: string;
  children?: ReactNode;
}

export function StandingPanel({ counts, children, ...against }: StandingPanelProps): ReactNode {
  const { falseApprovals } = against;
  return (
    <Panel title="False approvals" aside={<StandingBadge of={falseApprovals} />}>
      {falseApprovals.of > 0 ? (
        <>
          <p className="headline">
            <strong>{shareInPercent(falseApprovals)}</strong>
            <span className="muted">
              {countOf(falseApprovals)} {counts}
            </span>
          </p>
          <BoundChart {...against} />
        </>
      ) : (
        <p className="muted">People have not judged any automatic approval yet.</p>
      )}
      <p>{verdictOn(against)}</p>
      {children}
    </Panel>
  );
}
