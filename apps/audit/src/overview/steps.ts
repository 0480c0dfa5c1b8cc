import type { Overview, OverviewQuery } from '@makegood/contracts';
import { DateTime } from 'luxon';

export const maxDays = 731;

export interface Span {
  from: string;
  to: string;
}

export interface Steps {
  period: Span;
  previous: Span;
  step: Overview['step'];
  steps: Span[];
}

function spanOf(from: DateTime, to: DateTime): Span {
  return { from: from.toJSDate().toISOString(), to: to.toJSDate().toISOString() };
}

function stepFor(days: number): Steps['step'] {
  if (days <= 2) return 'hour';
  return days <= 92 ? 'day' : 'week';
}

/** Cuts whole days of a time zone into steps. Undefined for no days, or for too many. */
export function stepsOf(query: OverviewQuery, now: Date): Steps | undefined {
  const zone = query.timeZone;
  const present = DateTime.fromJSDate(now, { zone });
  const lastDay = query.last ? DateTime.fromISO(query.last, { zone }) : present;
  const end = lastDay.plus({ days: 1 }).startOf('day');
  const start = query.first
    ? DateTime.fromISO(query.first, { zone })
    : end.minus({ days: query.days }).startOf('day');
  const days = Math.round(end.diff(start, 'days').days);
  if (days < 1 || days > maxDays) return undefined;

  const step = stepFor(days);
  const steps: Span[] = [];
  for (let from: DateTime = start; from < end;) {
    const ahead = from.plus({ [step]: 1 });
    const to = DateTime.min(end, step === 'hour' ? ahead : ahead.startOf(step));
    steps.push(spanOf(from, to));
    from = to;
  }
  // A day that is half over is not held against a whole one.
  const reached = DateTime.max(start, DateTime.min(end, present));
  const previous = spanOf(start.minus({ days }), reached.minus({ days }));
  return { period: spanOf(start, end), previous, step, steps };
}
