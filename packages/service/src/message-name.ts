import { isEventName, isJobName } from '@makegood/contracts';
import type { Message } from '@makegood/messaging';

/** Whatever comes off a broker can have any name, and labels and span names must be few. */
export function knownNameOf({ name }: Message): string {
  return isEventName(name) || isJobName(name) ? name : 'other';
}
