import {
  events,
  type ApprovalView,
  type ConversationView,
  type EventData,
  type EventName,
  type OrderIdFormat,
  type OrderNames,
  type Trace,
} from '@makegood/contracts';
import { cloudEventType } from '@makegood/messaging';

/** A case as the API's routes give it. */
export interface RealCase {
  conversation: ConversationView;
  trace: Trace['events'];
  /** Of the last order that was read. */
  orderNames: OrderNames | null;
  approvals: ApprovalView[];
  orderIds: OrderIdFormat;
}

export type Traced = Trace['events'][number];

export function dataOf<Name extends EventName>(
  name: Name,
  traced: Traced,
): EventData<Name> | undefined {
  if (traced.type !== cloudEventType(name)) return undefined;
  return events[name].data.parse(traced.data) as EventData<Name>;
}

export function allOf<Name extends EventName>(name: Name, { trace }: RealCase): EventData<Name>[] {
  return trace.map((traced) => dataOf(name, traced)).filter((data) => data !== undefined);
}

/** As each order was when the case first read it, and so before its own refunds. */
export function firstReadings(real: RealCase): EventData<'order.read'>[] {
  const reads = allOf('order.read', real);
  return reads.filter(
    (read) => read === reads.find(({ facts }) => facts.order.id === read.facts.order.id),
  );
}

/** A line's own id may tell which order it is of, so its place stands for it. */
export function lineIdAt(real: RealCase, orderId: string, lineId: string): string {
  const reading = firstReadings(real).find(({ facts }) => facts.order.id === orderId);
  const index = reading?.facts.order.lines.findIndex(({ id }) => id === lineId) ?? -1;
  return index === -1 ? 'another' : `l${index + 1}`;
}
