import type { TimelineEntry, Trace, TracedCall } from '@makegood/contracts';
import { cloudEventType, inOrderOfHappening, type Message } from '@makegood/messaging';
import { completeStates } from '../case-figures.js';
import { callsOf, countsOf } from './calls.js';
import { named, understood, type CaseEvent } from './case-events.js';
import { refundRecordsOf } from './refund-records.js';
import { inWords, summaryOf } from './summaries.js';
import { why } from './why.js';

/** Takes each service's events in the order of their numbers. */
function gapsIn(messages: Message[]): Trace['gaps'] {
  const lastSeen = new Map<string, number>();
  return messages.flatMap(({ source, sequence }) => {
    const expected = (lastSeen.get(source) ?? 0) + 1;
    lastSeen.set(source, sequence);
    return sequence > expected ? [{ source, from: expected, to: sequence - 1 }] : [];
  });
}

function stateEnteredAt(event: CaseEvent | undefined): TimelineEntry['state'] {
  if (event?.name === 'case.moved') return event.data.to;
  return event?.name === 'message.received' && event.sequence === 1 ? 'received' : null;
}

function timelineOf(
  messages: Message[],
  events: CaseEvent[],
  calls: Map<string, TracedCall>,
): TimelineEntry[] {
  const byId = new Map(events.map((event) => [event.id, event]));
  return messages.flatMap(({ id, name, time, actor, requestId }) => {
    const event = byId.get(id);
    const call = calls.get(id) ?? null;
    // A send that was answered is shown once, with its answer.
    if (event?.name === 'provider.sending' && !call) return [];
    const summary = event ? summaryOf(event) : inWords(name);
    return { eventId: id, time, actor, requestId, summary, state: stateEnteredAt(event), call };
  });
}

/** From a case's events, in any order. */
export function buildTrace(caseId: string, recorded: Message[]): Trace {
  const messages = inOrderOfHappening(recorded);
  const events = messages.flatMap((message) => understood(message) ?? []);
  const calls = callsOf(events);
  const state = named(events, 'case.moved').at(-1)?.data.to ?? 'received';
  return {
    caseId,
    state,
    hasEnded: completeStates.includes(state),
    why: why(state, events),
    counts: countsOf(events, [...calls.values()]),
    requestIds: [...new Set(messages.map(({ requestId }) => requestId))],
    gaps: gapsIn(messages),
    timeline: timelineOf(messages, events, calls),
    refunds: refundRecordsOf(events),
    events: messages.map(({ id, name, source, sequence, time, actor, requestId, data }) => ({
      id,
      type: cloudEventType(name),
      source,
      sequence,
      time,
      actor,
      requestId,
      data,
    })),
  };
}
