import { useSyncExternalStore, type ReactNode } from 'react';

const tickMs = 15_000;
const relative = new Intl.RelativeTimeFormat('en');
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

function everyTick(notify: () => void): () => void {
  const timer = setInterval(notify, tickMs);
  return () => clearInterval(timer);
}

export function useNow(): number {
  return useSyncExternalStore(everyTick, () => Math.floor(Date.now() / tickMs) * tickMs);
}

function distance(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (minutes === 0) return 'just now';
  if (Math.abs(minutes) < 60) return relative.format(minutes, 'minute');
  if (Math.abs(minutes) < 72 * 60) return relative.format(Math.round(minutes / 60), 'hour');
  return relative.format(Math.round(minutes / (24 * 60)), 'day');
}

/** The policy writes its times in ISO 8601, for the trail. */
export function withLocalTimes(text: string): string {
  return text.replace(/\b\d{4}-\d\d-\d\dT[\d:.]+Z/g, (at) =>
    Number.isNaN(Date.parse(at)) ? at : exact.format(new Date(at)),
  );
}

export function Time({ at, as }: { at: string; as?: 'day' | 'exact' }): ReactNode {
  const now = useNow();
  const date = new Date(at);
  return (
    <time dateTime={at} title={exact.format(date)}>
      {as ? { day, exact }[as].format(date) : distance(date.getTime() - now)}
    </time>
  );
}
