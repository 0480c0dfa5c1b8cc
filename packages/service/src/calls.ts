import type { EventData } from '@makegood/contracts';
import type { Message } from '@makegood/messaging';

type ModelCall = NonNullable<EventData<'message.classified'>['modelCall']>;

/** A call to the outside, as the event that tells of it has it. Metrics and spans both read this. */
export interface Call {
  target: 'provider' | 'model' | 'outside';
  name: string;
  outcome: string;
  failed: boolean;
  latencyMs: number;
  retries: number;
  usage?: ModelCall;
}

export function callIn({ name, data }: Message): Call | undefined {
  if (name === 'provider.called') {
    const { call, answer, latencyMs } = data as EventData<'provider.called'>;
    const failed = answer === 'unknown' || answer === 'refused';
    return { target: 'provider', name: call, outcome: answer, failed, latencyMs, retries: 0 };
  }
  if (name === 'outside.called') {
    const { call, outcome, status, latencyMs, attempts } = data as EventData<'outside.called'>;
    // A shop's way of saying that it has no such order is no fault.
    const failed = outcome !== 'answered' && !(status === 404 && call === 'read_order');
    return { target: 'outside', name: call, outcome, failed, latencyMs, retries: attempts - 1 };
  }
  const usage = (data as { modelCall?: ModelCall | null } | null)?.modelCall;
  if (!usage) return undefined;
  const { outcome, latencyMs } = usage;
  const failed = outcome !== 'answered';
  return { target: 'model', name, outcome, failed, latencyMs, retries: 0, usage };
}
