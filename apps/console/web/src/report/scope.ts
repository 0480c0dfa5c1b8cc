import type { CaseSource, ReportScope } from '@makegood/contracts';

/** As they stand in the address. Dates win over `days`. */
export type Filters = Partial<Record<'days' | 'first' | 'last' | 'source', string>>;

const sources: CaseSource[] = ['imported', 'shadow', 'live'];

function midnight(day: Date, daysLater = 0): string | undefined {
  const start = new Date(day.getFullYear(), day.getMonth(), day.getDate() + daysLater);
  return Number.isNaN(start.getTime()) ? undefined : start.toISOString();
}

/** A date alone would be read as UTC. */
function localDay(date: string | undefined): Date {
  return new Date(date ? `${date}T12:00` : NaN);
}

/** In whole local days, so that a period stays the same from one minute to the next. */
export function scopeOf({ days, first, last, source }: Filters, now: Date): ReportScope {
  const period =
    (first ?? last)
      ? { from: midnight(localDay(first)), to: midnight(localDay(last), 1) }
      : { from: days ? midnight(now, 1 - Number(days)) : undefined };
  return { ...period, source: sources.find((each) => each === source) };
}

export function periodInWords({ from, to }: ReportScope): string {
  const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
  const first = from ? day.format(new Date(from)) : 'The start';
  return `${first} to ${to ? day.format(Date.parse(to) - 1) : 'today'}`;
}
