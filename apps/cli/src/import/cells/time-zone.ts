import { DateTime, Info } from 'luxon';
import { CommandError } from '../../command-error.js';
import { minuteMs } from './dates.js';

/** Gives a zone's offset in minutes, at a time on its clocks that is written as if in UTC. */
export type OffsetAt = (wallMs: number) => number;

/** Clocks change on a quarter of an hour, and asking `Intl` for every row would be slow. */
const stepMs = 15 * minuteMs;

export function offsetsIn(name: string): OffsetAt {
  const zone = Info.normalizeZone(name);
  if (!zone.isValid) {
    throw new CommandError('--time-zone must be a name such as Europe/Berlin, or UTC.');
  }
  if (zone.isUniversal) return () => zone.offset(0);

  const known = new Map<number, number>();
  return (wallMs) => {
    const step = Math.floor(wallMs / stepMs);
    let offset = known.get(step);
    if (offset === undefined) {
      const wall = DateTime.fromMillis(step * stepMs, { zone: 'utc' });
      const instant = wall.setZone(zone, { keepLocalTime: true });
      offset = (wall.toMillis() - instant.toMillis()) / minuteMs;
      known.set(step, offset);
    }
    return offset;
  };
}
