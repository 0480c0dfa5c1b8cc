import { useState, type ReactNode } from 'react';
import { noFigure } from '../ui/figures.js';
import { Table } from '../ui/loaded.js';
import { evenAxis, type Axis } from './axes.js';

export interface Series {
  name: string;
  /** A class that sets `--ink`. */
  ink: string;
  /** One for each step. Null where there is nothing to measure. */
  values: (number | null)[];
}

export interface StepName {
  short: string;
  long: string;
}

interface ChartProps {
  title: string;
  /** Columns are stacked. */
  marks: 'columns' | 'lines';
  steps: StepName[];
  series: Series[];
  format: (value: number) => string;
  /** For the axis, where `format` is too long. */
  formatTick?: (value: number) => string;
  axisFor?: (values: number[]) => Axis;
  height?: number;
}

interface Marks {
  series: Series[];
  /** In per cent of the width. A step's middle is at `index + 0.5`. */
  x: (step: number) => string;
  /** In pixels from the top. */
  y: (value: number) => number;
}

const top = 8;
const axisHeight = 22;
const mostStepLabels = 5;

function stackedAt(series: Series[], step: number): number {
  return series.reduce((sum, { values }) => sum + (values[step] ?? 0), 0);
}

function Columns({ series, x, y }: Marks): ReactNode {
  return series.map(({ name, ink, values }, level) => (
    <g key={name} className={`column ${ink}`}>
      {values.map((value, step) => {
        if (!value) return null;
        const base = stackedAt(series.slice(0, level), step);
        const [from, to] = [y(base), y(base + value)];
        const box = { y: Math.min(from, to), height: Math.abs(from - to) };
        return <rect key={step} x={x(step + 0.14)} width={x(0.72)} rx={1.5} {...box} />;
      })}
    </g>
  ));
}

function Lines({ series, x, y }: Marks): ReactNode {
  return series.map(({ name, ink, values }) => (
    <g key={name} className={`curve ${ink}`}>
      {values.map((value, step) => {
        if (value === null) return null;
        const before = values[step - 1] ?? null;
        const point = { x2: x(step + 0.5), y2: y(value) };
        return (
          <g key={step}>
            {before !== null && <line x1={x(step - 0.5)} y1={y(before)} {...point} />}
            <circle cx={point.x2} cy={point.y2} r={2.25} />
          </g>
        );
      })}
    </g>
  ));
}

function shown({ format }: ChartProps, value: number | null = null): string {
  return value === null ? noFigure : format(value);
}

function Readout({ chart, step }: { chart: ChartProps; step: number }): ReactNode {
  const side = step < chart.steps.length / 2 ? 'right' : 'left';
  return (
    <div className={`readout ${side}`} aria-hidden>
      <strong>{chart.steps[step]?.long}</strong>
      {chart.series.map(({ name, ink, values }) => (
        <div key={name} className="entry">
          <span className={`key ${ink}`}>{name}</span>
          <span className="amount">{shown(chart, values[step])}</span>
        </div>
      ))}
    </div>
  );
}

function Figures({ chart }: { chart: ChartProps }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const head = chart.series.map(({ name }) => (
    <th key={name} className="amount">
      {name}
    </th>
  ));
  return (
    <details className="chart-figures" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>
        Show as a table<span className="unseen">: {chart.title}</span>
      </summary>
      {isOpen && (
        <Table label={chart.title} head={[<th key="">When</th>, ...head]}>
          {chart.steps.map(({ long }, step) => (
            <tr key={step}>
              <td className="nowrap">{long}</td>
              {chart.series.map(({ name, values }) => (
                <td key={name} className="amount">
                  {shown(chart, values[step])}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
    </details>
  );
}

export function StepChart(chart: ChartProps): ReactNode {
  const {
    title,
    marks,
    steps,
    series,
    formatTick = chart.format,
    axisFor = evenAxis,
    height = 160,
  } = chart;
  const [pointedAt, setPointedAt] = useState<number | null>(null);
  const heights =
    marks === 'columns'
      ? steps.map((_, step) => stackedAt(series, step))
      : series.flatMap(({ values }) => values.filter((value) => value !== null));
  const { ticks, heightOf } = axisFor(heights);
  const bottom = height - axisHeight;
  const x: Marks['x'] = (step) => `${(100 * step) / steps.length}%`;
  const y: Marks['y'] = (value) => bottom - (bottom - top) * heightOf(value);
  const labelEvery = Math.ceil(steps.length / mostStepLabels);
  const Drawn = marks === 'columns' ? Columns : Lines;

  return (
    <>
      <div className="step-chart" onPointerLeave={() => setPointedAt(null)}>
        <svg className="chart" role="img" aria-label={`${title}. A table follows.`} height={height}>
          {ticks.map((tick) => (
            <g key={tick}>
              <line className="grid" x2="100%" y1={y(tick)} y2={y(tick)} />
              <text x={-8} y={y(tick) + 4} textAnchor="end">
                {formatTick(tick)}
              </text>
            </g>
          ))}
          {steps.map(({ short }, step) => (
            <g key={step} onPointerEnter={() => setPointedAt(step)}>
              <rect className="step" x={x(step)} width={x(1)} y={top} height={bottom - top} />
              {step % labelEvery === 0 && (
                <text x={x(step + 0.5)} y={height - 4} textAnchor="middle">
                  {short}
                </text>
              )}
            </g>
          ))}
          <Drawn series={series} x={x} y={y} />
        </svg>
        {pointedAt !== null && <Readout chart={chart} step={pointedAt} />}
      </div>
      <Figures chart={chart} />
    </>
  );
}
