// What each event adds to its case's figures. They are sums, flags and earliest times, so the order
// of arrival does not matter.
import type { CaseState, EventData, EventName } from '@makegood/contracts';
import type { MessageOf } from '@makegood/messaging';

export interface Figures {
  openedAt?: string;
  answeredAt?: string;
  completedAt?: string;
  /** Of all moves, the one with the highest sequence says whether the case is complete. */
  moveSequence?: number;
  isComplete?: boolean;
  withPerson?: boolean;
  escalated?: boolean;
  overridden?: boolean;
  modelCalls?: number;
  outsideCalls?: number;
  promptTokens?: number;
  costMicros?: number | null;
}

export const completeStates: CaseState[] = ['refunded', 'denied', 'answered', 'shadowed'];

function ofModelCall(call: EventData<'message.classified'>['modelCall']): Figures | undefined {
  if (!call) return undefined;
  return { modelCalls: 1, promptTokens: call.promptTokens, costMicros: call.costMicros };
}

export function figuresOf(event: MessageOf<EventName>): Figures | undefined {
  const { time } = event;
  switch (event.name) {
    case 'message.received':
      return { openedAt: time };
    case 'message.classified':
    case 'reply.drafted':
    case 'reading.discarded':
    case 'investigation.model_called':
      return ofModelCall(event.data.modelCall);
    case 'refund.decided':
    case 'reply.sent':
      return { answeredAt: time };
    case 'outside.called':
    case 'provider.sending':
      return { outsideCalls: 1 };
    case 'provider.called':
      // A send was counted when it began.
      return event.data.call === 'send' ? undefined : { outsideCalls: 1 };
    case 'case.moved': {
      const isComplete = completeStates.includes(event.data.to);
      return {
        moveSequence: event.sequence,
        isComplete,
        completedAt: isComplete ? time : undefined,
        escalated: event.data.to === 'escalated',
      };
    }
    case 'review.recorded':
      return {
        withPerson: true,
        overridden: event.data.decision === 'rejected' || event.data.reduced,
      };
    case 'exception.granted':
      return { withPerson: true, overridden: true };
    case 'handover.recorded':
    case 'agent.took_over':
    case 'reply.withheld':
    case 'refund.shadowed':
      return { withPerson: true };
    default:
      return undefined;
  }
}
