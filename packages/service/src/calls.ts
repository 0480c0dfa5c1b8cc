import { foundNone, type EventData } from '@makegood/contracts';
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

/** Any other `outside.called` went to the shop, its helpdesk or Slack. */
const targets: Record<string, Call['target']> = {
  read_payments: 'provider',
  check_payments: 'provider',
  embed_query: 'model',
};

export function callIn({ name, data }: Message): Call | undefined {
  if (name === 'provider.called') {
    const { call, answer, latencyMs } = data as EventData<'provider.called'>;
    const failed = answer === 'unknown' || answer === 'refused';
    return { target: 'provider', name: call, outcome: answer, failed, latencyMs, retries: 0 };
  }
  if (name === 'outside.called') {
    const called = data as EventData<'outside.called'>;
    const { call, outcome, latencyMs, attempts } = called;
    const failed = outcome !== 'answered' && !foundNone(called);
    return {
      target: targets[call] ?? 'outside',
      name: call,
      outcome,
      failed,
      latencyMs,
      retries: attempts - 1,
    };
  }
  const usage = (data as { modelCall?: ModelCall | null } | null)?.modelCall;
  if (!usage) return undefined;
  const { outcome, latencyMs } = usage;
  const failed = outcome !== 'answered';
  return { target: 'model', name, outcome, failed, latencyMs, retries: 0, usage };
}
