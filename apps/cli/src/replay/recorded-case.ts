import {
  describeIssues,
  events,
  type EventData,
  type EventName,
  type Trace,
} from '@makegood/contracts';
import { CommandError } from '../command-error.js';
import { printable } from '../table.js';

export type Recorded<Name extends EventName> = EventData<Name> & { by: string };

/** A case's events, in the order in which they happened. */
export class RecordedCase {
  constructor(private readonly traced: Trace['events']) {}

  has(name: EventName): boolean {
    return this.traced.some(({ type }) => type === typeOf(name));
  }

  /** Each with the id of its actor. */
  all<Name extends EventName>(...names: Name[]): Recorded<Name>[] {
    return this.traced.flatMap(({ id, type, actor, data }) => {
      const name = names.find((wanted) => typeOf(wanted) === type);
      if (!name) return [];
      const parsed = events[name].data.safeParse(data);
      if (parsed.success) return [{ ...parsed.data, by: actor.id } as Recorded<Name>];
      const faults = describeIssues(parsed.error).join('; ');
      throw new CommandError(`The event ${id} is not a valid ${name}: ${printable(faults)}`);
    });
  }
}

function typeOf(name: EventName): string {
  return `makegood.${name}.v1`;
}
