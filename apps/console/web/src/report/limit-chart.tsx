import type { LimitCurve } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { money } from '../ui/amounts.js';
import { countOf, percent, percentOf, shareInPercent, ticksUpTo } from '../ui/figures.js';
import { standings } from './standing.js';

type Point = LimitCurve['points'][number];

/** In pixels from the top. Across, marks are placed in per cent. */
const plot = { top: 24, bottom: 214 };
/** A limit is named only this far across from the last that was, in per cent of the width. */
const labelGap = 13;

interface Scales {
  across: number[];
  up: number[];
  x: (percent: number) => number;
  y: (percent: number) => number;
}

function scalesFor(points: Point[], barPercent: number): Scales {
  // The bounds of a handful of cases would flatten all the rest, so they run off the top.
  const heights = points.map(({ falseApprovals }) =>
    falseApprovals.standing === 'not_enough_cases'
      ? Math.min(percentOf(falseApprovals), 10 * barPercent)
      : falseApprovals.upperPercent,
  );
  const across = ticksUpTo(Math.max(...points.map(({ coverage }) => percentOf(coverage))));
  const up = ticksUpTo(Math.min(100, Math.max(2 * barPercent, ...heights)));
  return {
    across,
    up,
    x: (value) => (100 * value) / Math.max(...across),
    y: (value) => plot.bottom - (plot.bottom - plot.top) * Math.min(1, value / Math.max(...up)),
  };
}

function Axes({ scales: { across, up, x, y } }: { scales: Scales }): ReactNode {
  return (
    <>
      {up.map((tick) => (
        <g key={tick}>
          <line className="grid" x2="100%" y1={y(tick)} y2={y(tick)} />
          <text x={-8} y={y(tick) + 4} textAnchor="end">
            {percent(tick)}
          </text>
        </g>
      ))}
      {across.map((tick) => (
        <text key={tick} x={`${x(tick)}%`} y={plot.bottom + 18} textAnchor="middle">
          {percent(tick)}
        </text>
      ))}
      <text x={-40} y={8}>
        False approvals
      </text>
      <text x="50%" y={plot.bottom + 36} textAnchor="middle">
        Coverage: cases approved automatically
      </text>
    </>
  );
}

function describe({ limitMinor, coverage, falseApprovals }: Point, currency: string): string {
  return [
    `Up to ${money(limitMinor, currency)}`,
    `Coverage ${shareInPercent(coverage)}`,
    `False approvals ${countOf(falseApprovals)}, at most ${percent(falseApprovals.upperPercent)}`,
    standings[falseApprovals.standing].label,
  ].join('\n');
}

export function LimitChart({
  curve,
  barPercent,
}: {
  curve: LimitCurve;
  barPercent: number;
}): ReactNode {
  const { currency, points, limitMinor } = curve;
  const scales = scalesFor(points, barPercent);
  const { x, y } = scales;
  const marks = points.map((point) => ({
    point,
    at: x(percentOf(point.coverage)),
    rate: y(percentOf(point.falseApprovals)),
    bound: y(point.falseApprovals.upperPercent),
    isCurrent: point.limitMinor === limitMinor,
  }));
  const current = marks.find(({ isCurrent }) => isCurrent);
  const named = current ? [current] : [];
  for (const mark of marks) {
    if (named.every(({ at }) => Math.abs(at - mark.at) >= labelGap)) named.push(mark);
  }

  return (
    <div className="limit-chart">
      <svg
        className="chart"
        role="img"
        aria-label={`Coverage against false approvals as the limit in ${currency} rises. The table below has the figures.`}
        height={plot.bottom + 42}
      >
        <Axes scales={scales} />
        <line className="bar" x2="100%" y1={y(barPercent)} y2={y(barPercent)} />
        {marks.map((to, index) => {
          const from = marks[index - 1] ?? to;
          return (
            <line
              key={index}
              className="path"
              x1={`${from.at}%`}
              y1={from.rate}
              x2={`${to.at}%`}
              y2={to.rate}
            />
          );
        })}
        {marks.map(({ point, at, rate, bound, isCurrent }) => {
          const { standing } = point.falseApprovals;
          return (
            <g key={point.limitMinor} className={standings[standing].tone}>
              <title>{describe(point, currency)}</title>
              <line className="whisker" x1={`${at}%`} x2={`${at}%`} y1={rate} y2={bound} />
              {isCurrent && <circle className="ring" cx={`${at}%`} cy={rate} r={8.5} />}
              <circle
                className={standing === 'not_enough_cases' ? 'dot hollow' : 'dot'}
                cx={`${at}%`}
                cy={rate}
                r={4}
              />
            </g>
          );
        })}
        {named.map(({ point, at, rate, bound, isCurrent }) => (
          <text
            key={point.limitMinor}
            className={isCurrent ? 'strong haloed' : 'haloed roomy-only'}
            x={`${at}%`}
            y={Math.min(bound, rate - 8) - 6}
            textAnchor={at > 90 ? 'end' : at < 5 ? 'start' : 'middle'}
          >
            {isCurrent && 'Now '}
            {money(point.limitMinor, currency)}
          </text>
        ))}
      </svg>
    </div>
  );
}
