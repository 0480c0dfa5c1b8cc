import { describeMoney } from '@makegood/money';
import type { Scenario } from './format/scenario-file.js';
import { playScenario, type Played } from './playing/play-scenario.js';
import type { Candidate, Happening } from './playing/stage.js';

export interface ScenarioResult {
  file: string;
  name: string;
  runs: number;
  passes: number;
  /** Of the first run that failed. Empty when all passed. */
  failures: string[];
  /** What happened in that run, and why it was decided so. */
  transcript: string[];
  seconds: number;
}

function lineFor(happening: Happening): string {
  switch (happening.kind) {
    case 'step':
      return happening.text;
    case 'reply':
      return `reply (${happening.template}): ${happening.text}`;
    case 'order':
      return `call: read order ${happening.orderId}`;
    case 'refund':
      return `call: refund ${describeMoney(happening.amountMinor, happening.currency)} for ${happening.orderId}`;
    case 'ticket':
      return `call: create a ticket (${happening.cause})`;
    case 'verification':
      return 'call: verify';
    case 'model_unavailable':
      return 'call: the model, which did not answer';
  }
}

function transcriptOf({ happenings, state: { reading, decision } }: Played): string[] {
  const lines = happenings.map(lineFor);
  if (reading) {
    const { intent, reason, confidence, model } = reading;
    const reader = model ?? 'the classifier';
    lines.push(
      `read by ${reader} as ${intent}, reason ${reason ?? 'none'}, confidence ${confidence.toFixed(2)}`,
    );
  }
  const rules = decision?.rules.map(({ id, explanation }) => `rule ${id}: ${explanation}`) ?? [];
  const sums = decision?.arithmetic.map((sentence) => `amount: ${sentence}`) ?? [];
  return [...lines, ...rules, ...sums].map((line) => line.replace(/\s+/g, ' ').trim());
}

/** A fault in one scenario, such as a sum too large to count, must not hide the others' results. */
async function runOnce(
  scenario: Scenario,
  candidate: Candidate,
): Promise<Pick<ScenarioResult, 'failures' | 'transcript'>> {
  try {
    const played = await playScenario(scenario, candidate);
    const { failures } = played;
    return { failures, transcript: failures.length > 0 ? transcriptOf(played) : [] };
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, ' ');
    return { failures: [`it could not be played: ${cause}`], transcript: [] };
  }
}

/** It passes only if every run does. */
export async function runScenario(
  scenario: Scenario,
  candidate: Candidate,
  runs = 1,
): Promise<ScenarioResult> {
  const { file, name } = scenario;
  const started = performance.now();
  const result: ScenarioResult = {
    file,
    name,
    runs,
    passes: 0,
    failures: [],
    transcript: [],
    seconds: 0,
  };
  for (let run = 0; run < runs; run += 1) {
    const outcome = await runOnce(scenario, candidate);
    if (outcome.failures.length === 0) result.passes += 1;
    else if (result.failures.length === 0) Object.assign(result, outcome);
  }
  return { ...result, seconds: Math.round(performance.now() - started) / 1000 };
}
