import type { TrailRecord } from '@makegood/contracts';
import { TrailFault } from './fault.js';

/** What verification reads of a CloudEvent. */
export interface SealedEvent {
  id: string;
  shopid: string;
  source: string;
  subject: string;
  subjectsequence: number;
  time: string;
}

/** An event's `data` comes after its flat attributes. It is most of the text, and is left unread. */
function parsed(text: string): Partial<SealedEvent> {
  const dataAt = text.indexOf(',"data":');
  const attributes = dataAt < 0 ? text : `${text.slice(0, dataAt)}}`;
  try {
    return (JSON.parse(attributes) as Partial<SealedEvent> | null) ?? {};
  } catch {
    return {};
  }
}

/**
 * The hash covers the event's text alone, while traces find a record by its other columns. So those
 * have to say what the event says.
 */
export function eventOf(record: TrailRecord, shopId: string): SealedEvent {
  const changed = (how: string): TrailFault =>
    new TrailFault('changed', record.position, `Record ${record.position} was changed: ${how}.`);

  const { id, shopid, source, subject, subjectsequence, time } = parsed(record.event);
  const isEvent =
    typeof id === 'string' &&
    typeof source === 'string' &&
    typeof time === 'string' &&
    typeof subjectsequence === 'number';
  if (!isEvent) throw changed('it holds no event');
  if (shopid !== shopId) throw changed("it holds another shop's event");
  if (subject !== record.subject) {
    throw changed(`it is filed under ${record.subject}, and its event is about ${subject}`);
  }
  // Postgres writes a UUID in lower case.
  if (id.toLowerCase() !== record.id) throw changed(`its id is not that of its event, ${id}`);
  return { id, shopid, source, subject, subjectsequence, time };
}
