import type { Message } from './message.js';

type Ordered = Pick<Message, 'id' | 'source' | 'sequence'>;

/**
 * Puts one subject's events in the order in which they happened, whatever the order of arrival.
 * Ids go by each sender's clock, so among one service's events its own numbers have the last word.
 */
export function inOrderOfHappening<Event extends Ordered>(events: Event[]): Event[] {
  const bySource = new Map<string, Event[]>();
  for (const event of events.toSorted((a, b) => b.sequence - a.sequence)) {
    const earlier = bySource.get(event.source) ?? [];
    earlier.push(event);
    bySource.set(event.source, earlier);
  }
  return events
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .flatMap(({ source }) => bySource.get(source)?.pop() ?? []);
}
