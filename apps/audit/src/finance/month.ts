import type { MonthEndQuery } from '@makegood/contracts';
import { DateTime } from 'luxon';
import type { Month } from './entries-table.js';

export interface CalendarMonth extends Month {
  name: string;
  hasBegun: boolean;
  isOver: boolean;
}

export function monthOf(
  { month, timeZone: zone }: Pick<MonthEndQuery, 'month' | 'timeZone'>,
  now: Date,
): CalendarMonth {
  const within = month
    ? DateTime.fromISO(`${month}-15`, { zone })
    : DateTime.fromJSDate(now, { zone }).minus({ months: 1 });
  // Each end is found by itself, since a change of the clocks can skip a month's first midnight.
  const from = within.startOf('month').toJSDate();
  const to = within.plus({ months: 1 }).startOf('month').toJSDate();
  return {
    name: within.toISODate()?.slice(0, 7) ?? '',
    from: from.toISOString(),
    to: to.toISOString(),
    hasBegun: from <= now,
    isOver: to <= now,
  };
}
