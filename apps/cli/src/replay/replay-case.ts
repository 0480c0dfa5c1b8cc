// Pure: a replay has the trace and the publications' text, and nothing to call.
import { isDeepStrictEqual } from 'node:util';
import { ConfigError, type CaseState, type Decision, type Trace } from '@makegood/contracts';
import { decide, parsePolicy, type Policy } from '@makegood/policy';
import { describeGap } from '../trace/trace-text.js';
import {
  checkAuthorisations,
  checkDecisionsExist,
  checkEndings,
  checkPayments,
} from './check-approval.js';
import { differencesBetween, type Difference } from './differences.js';
import { rebuildStates } from './rebuild-states.js';
import { RecordedCase, type Recorded } from './recorded-case.js';

type Judgement = Recorded<'refund.decided'>;

export interface Evidence {
  trace: Pick<Trace, 'caseId' | 'events' | 'gaps'>;
  /** The policy file of each publication that the case was decided under, if it still exists. */
  policyTexts: Map<number, string>;
  /** As intake has it now. Undefined when intake cannot say. */
  currentState: CaseState | undefined;
}

export interface ReplayedDecision extends Pick<
  Judgement,
  'purpose' | 'revision' | 'round' | 'publication' | 'policyVersion'
> {
  recorded: Decision;
  reproduced: boolean;
  faults: string[];
  differences: Difference[];
  /** Null unless another policy was given. */
  underPolicy: { decision: Decision; differences: Difference[] } | null;
}

export interface Replay {
  caseId: string;
  reproduced: boolean;
  states: CaseState[];
  /** Those of the case as a whole. Each decision has its own. */
  faults: string[];
  decisions: ReplayedDecision[];
}

export function judgementsIn(events: Trace['events']): Judgement[] {
  return new RecordedCase(events).all('refund.decided', 'eligibility.judged');
}

function decideAgain(policy: Policy, { facts, claims, history, requestedAt }: Judgement): Decision {
  return decide(policy, facts, claims, history, requestedAt);
}

/** The policy that the decision names, or why it cannot be had. */
function policyOf(
  { publication, policyVersion }: Judgement,
  text: string | undefined,
): Policy | string {
  if (text === undefined) return `Publication ${publication} does not exist.`;
  try {
    const policy = parsePolicy(`publication ${publication}`, Buffer.from(text));
    if (policy.version === policyVersion) return policy;
    return `The policy of publication ${publication} hashes to ${policy.version}, not to the recorded ${policyVersion}.`;
  } catch (error) {
    if (error instanceof ConfigError) return error.message;
    throw error;
  }
}

function restsOnAReading(judgement: Judgement, recorded: RecordedCase): boolean {
  const inputs = ['revision', 'round', 'requestedAt', 'facts', 'claims'] as const;
  return recorded
    .all('order.read')
    .some((read) => inputs.every((input) => isDeepStrictEqual(read[input], judgement[input])));
}

function replayDecision(
  judgement: Judgement,
  recorded: RecordedCase,
  { text, other }: { text: string | undefined; other: Policy | undefined },
): ReplayedDecision {
  const { purpose, revision, round, publication, policyVersion, decision } = judgement;
  const faults = restsOnAReading(judgement, recorded)
    ? []
    : ['Its facts and claims are not those of a recorded reading of the order.'];

  const policy = policyOf(judgement, text);
  let differences: Difference[] = [];
  if (typeof policy === 'string') faults.push(policy);
  else differences = differencesBetween(decision, decideAgain(policy, judgement));

  const otherwise = other && decideAgain(other, judgement);
  return {
    purpose,
    revision,
    round,
    publication,
    policyVersion,
    recorded: decision,
    reproduced: faults.length === 0 && differences.length === 0,
    faults,
    differences,
    underPolicy: otherwise
      ? { decision: otherwise, differences: differencesBetween(decision, otherwise) }
      : null,
  };
}

export function replayCase({ trace, policyTexts, currentState }: Evidence, other?: Policy): Replay {
  const recorded = new RecordedCase(trace.events);
  const { states, faults: ofStates } = rebuildStates(recorded);
  const faults = [
    ...trace.gaps.map((gap) => `${describeGap(gap)}.`),
    ...ofStates,
    ...checkDecisionsExist(recorded),
    ...checkEndings(recorded),
    ...checkAuthorisations(recorded),
    ...checkPayments(recorded),
  ];
  if (currentState && currentState !== states.at(-1)) {
    faults.push(`The events lead to ${states.at(-1)}, but the case is ${currentState}.`);
  }

  const decisions = judgementsIn(trace.events).map((judgement) =>
    replayDecision(judgement, recorded, { text: policyTexts.get(judgement.publication), other }),
  );
  const reproduced = faults.length === 0 && decisions.every((each) => each.reproduced);
  return { caseId: trace.caseId, reproduced, states, faults, decisions };
}
