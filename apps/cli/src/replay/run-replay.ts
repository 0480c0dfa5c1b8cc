import { setTimeout as sleep } from 'node:timers/promises';
import type { CaseState, CaseView, Publication } from '@makegood/contracts';
import { parsePolicy, type Policy } from '@makegood/policy';
import { printLines } from '../print-lines.js';
import {
  connectToStack,
  StackError,
  unlessMissing,
  type StackClient,
  type StackOptions,
} from '../stack-client.js';
import { readOperatorFile } from '../stack/operator-files.js';
import { asJsonLine } from '../table.js';
import { caseIdFrom, readTrace } from '../trace/read-trace.js';
import { judgementsIn, replayCase, type Evidence, type Replay } from './replay-case.js';
import { describeReplay } from './replay-text.js';

export interface ReplayOptions extends StackOptions {
  policy?: string;
  json?: boolean;
}

/** Events reach the trail a moment after they happen, and in any order. */
const patienceMs = 5000;
const pauseMs = 250;

/** A replay needs only the trail, so it goes on when intake is down or has deleted the case. */
async function readCurrentState(
  stack: StackClient,
  caseId: string,
): Promise<CaseState | undefined> {
  try {
    return (await stack.json<CaseView>('GET', `/v1/cases/${caseId}`)).state;
  } catch (error) {
    if (error instanceof StackError) return undefined;
    throw error;
  }
}

async function readEvidence(stack: StackClient, caseId: string): Promise<Evidence> {
  const currentState = await readCurrentState(stack, caseId);
  const trace = await readTrace(stack, caseId).catch((error: unknown) => {
    // A case that intake knows may be too young for the trail.
    if (!currentState) throw error;
    return (
      unlessMissing(error) ?? { caseId, events: [], gaps: [{ source: 'intake', from: 1, to: 1 }] }
    );
  });

  const policyTexts = new Map<number, string>();
  for (const number of new Set(judgementsIn(trace.events).map(({ publication }) => publication))) {
    const found = await stack
      .json<Publication>('GET', `/v1/publications/${number}`)
      .catch(unlessMissing);
    if (found) policyTexts.set(number, found.content.policy);
  }
  return { trace, policyTexts, currentState };
}

async function replayOnceWhole(
  stack: StackClient,
  caseId: string,
  other?: Policy,
): Promise<Replay> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const replay = replayCase(await readEvidence(stack, caseId), other);
    const mayBeLate = replay.decisions.every(({ differences }) => differences.length === 0);
    if (replay.reproduced || !mayBeLate || Date.now() >= deadline) return replay;
    await sleep(pauseMs);
  }
}

export async function runReplay(given: string, options: ReplayOptions): Promise<void> {
  const caseId = caseIdFrom(given);
  const { policy: file } = options;
  const other = file === undefined ? undefined : parsePolicy(file, readOperatorFile(file));
  const replay = await replayOnceWhole(connectToStack(options), caseId, other);
  await printLines([options.json ? asJsonLine(replay) : describeReplay(replay, file)]);
  if (!replay.reproduced) process.exitCode = 1;
}
