import { events, isEventName, type EventName } from '@makegood/contracts';
import type { Message, MessageOf } from '@makegood/messaging';

export type CaseEvent = MessageOf<EventName>;

/** Undefined for an event that this release does not know, or whose data it cannot read. */
export function understood(message: Message): CaseEvent | undefined {
  if (!isEventName(message.name)) return undefined;
  const { success, data } = events[message.name].data.safeParse(message.data);
  return success ? ({ ...message, data } as CaseEvent) : undefined;
}

export function named<Name extends EventName>(
  all: CaseEvent[],
  ...names: Name[]
): MessageOf<Name>[] {
  return all.filter(({ name }) => (names as string[]).includes(name)) as MessageOf<Name>[];
}
