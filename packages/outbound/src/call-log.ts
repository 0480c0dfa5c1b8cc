import { OutboundError, type OutboundFailure } from './outbound-error.js';

/** One call with all its attempts. It holds nothing that was sent or answered. */
export interface CallRecord {
  call: string;
  outcome: 'answered' | OutboundFailure;
  status: number | null;
  latencyMs: number;
  attempts: number;
}

export type CallLog = (record: CallRecord) => void;

export interface Recording {
  /** One of a fixed set of names, such as `read_order`. */
  as: string;
  in: CallLog;
}

/** Times a call and records how it ended. `run` calls `retrying` before each further attempt. */
export async function recorded<Answer>(
  recording: Recording | undefined,
  run: (retrying: () => void) => Promise<Answer>,
): Promise<Answer> {
  const started = performance.now();
  let attempts = 1;
  const note = (outcome: CallRecord['outcome'], status: number | null = null): void => {
    const latencyMs = Math.round(performance.now() - started);
    recording?.in({ call: recording.as, outcome, status, latencyMs, attempts });
  };
  try {
    const answer = await run(() => (attempts += 1));
    note('answered');
    return answer;
  } catch (error) {
    if (error instanceof OutboundError) note(error.failure, error.status);
    else note('invalid_answer');
    throw error;
  }
}
