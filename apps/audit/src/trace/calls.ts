// The calls of a case, which reach the trail in several kinds of event.
import { foundNone, type EventData, type Trace, type TracedCall } from '@makegood/contracts';
import { named, type CaseEvent } from './case-events.js';

type Made = Omit<TracedCall, 'isRetry'>;
type ModelCall = EventData<'message.classified'>['modelCall'];

function ofModel(name: string, call: ModelCall): Made | undefined {
  if (!call) return undefined;
  const { outcome, latencyMs } = call;
  return { kind: 'model', name, outcome, failed: outcome !== 'answered', latencyMs, attempts: 1 };
}

function ofOutside(called: EventData<'outside.called'>): Made {
  const { call, outcome, status, ...timing } = called;
  if (foundNone(called))
    return { kind: 'outside', name: call, outcome: 'not_found', failed: false, ...timing };
  const refusal = status === 200 ? 'refused' : `http_${status}`;
  return {
    kind: 'outside',
    name: call,
    outcome: outcome === 'status' ? refusal : outcome,
    failed: outcome !== 'answered',
    ...timing,
  };
}

function ofProvider({ call, answer, detail, latencyMs }: EventData<'provider.called'>): Made {
  return {
    kind: 'outside',
    name: call === 'send' ? 'send_refund' : 'look_up_refund',
    outcome: detail ?? answer,
    failed: answer === 'refused' || answer === 'unknown',
    latencyMs,
    attempts: 1,
  };
}

const unansweredSend: Made = {
  kind: 'outside',
  name: 'send_refund',
  outcome: 'no_answer_recorded',
  failed: true,
  latencyMs: null,
  attempts: 1,
};

function sendOf({ legId, at }: { legId: string; at: string }): string {
  return `${legId}/${at}`;
}

function callIn(event: CaseEvent, answeredSends: Set<string>): Made | undefined {
  switch (event.name) {
    case 'message.classified':
    case 'reading.discarded':
      return ofModel('classify', event.data.modelCall);
    case 'reply.drafted':
      return ofModel('frame_reply', event.data.modelCall);
    case 'investigation.model_called':
      return ofModel('investigate', event.data.modelCall);
    case 'outside.called':
      return ofOutside(event.data);
    case 'provider.called':
      return ofProvider(event.data);
    case 'provider.sending':
      return answeredSends.has(sendOf(event.data)) ? undefined : unansweredSend;
    default:
      return undefined;
  }
}

/** By the id of the event that tells of each. */
export function callsOf(events: CaseEvent[]): Map<string, TracedCall> {
  const answeredSends = new Set(
    named(events, 'provider.called')
      .filter(({ data }) => data.call === 'send')
      .map(({ data }) => sendOf(data)),
  );
  const calls = new Map<string, TracedCall>();
  const failedLast = new Set<string>();
  for (const event of events) {
    const call = callIn(event, answeredSends);
    if (!call) continue;
    // A call is made again for the same leg, or else on behalf of the same request.
    const purpose = `${call.name}/${'legId' in event.data ? event.data.legId : event.requestId}`;
    calls.set(event.id, { ...call, isRetry: call.kind === 'outside' && failedLast.has(purpose) });
    if (call.failed) failedLast.add(purpose);
    else failedLast.delete(purpose);
  }
  return calls;
}

const invalidOutcomes = ['invalid', 'truncated', 'invalid_answer', 'invalid_request'];

/** What was well formed, and still did not pass Makegood's check of it. */
function failsItsCheck(event: CaseEvent): boolean {
  switch (event.name) {
    case 'reply.drafted':
      return !event.data.accepted && event.data.modelCall.outcome === 'answered';
    case 'investigation.tool_called':
      return event.data.outcome === 'refused';
    case 'investigation.finished':
      return !event.data.passedChecks;
    default:
      return event.name === 'authorisation.refused';
  }
}

export function countsOf(events: CaseEvent[], calls: TracedCall[]): Trace['counts'] {
  const invalid = calls.filter(({ outcome }) => invalidOutcomes.includes(outcome));
  return {
    modelCalls: calls.filter(({ kind }) => kind === 'model').length,
    outsideCalls: calls.filter(({ kind }) => kind === 'outside').length,
    retries: calls.reduce((sum, call) => sum + call.attempts - (call.isRetry ? 0 : 1), 0),
    validationFailures: invalid.length + events.filter(failsItsCheck).length,
  };
}
