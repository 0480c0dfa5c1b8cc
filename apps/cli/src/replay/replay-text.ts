import { printable } from '../table.js';
import { amountOf, type Difference } from './differences.js';
import type { Replay, ReplayedDecision } from './replay-case.js';

const shortLength = 44;

function describeDifference({ what, recorded, replayed }: Difference): string[] {
  if (recorded.length + replayed.length <= shortLength)
    return [`    ${what}: ${recorded} -> ${replayed}`];
  return [`    ${what}`, `      recorded  ${recorded}`, `      would be  ${replayed}`];
}

function describeDecision(replayed: ReplayedDecision, policyFile: string | undefined): string[] {
  const { purpose, revision, round, publication, policyVersion, recorded, underPolicy } = replayed;
  const what = purpose === 'eligibility' ? 'Eligibility' : 'Decision';
  const lines = [
    `${what} at revision ${revision}, round ${round}: ${recorded.verdict}, ${amountOf(recorded)}`,
    `  Under publication ${publication} (${policyVersion.slice(0, 12)}): ${replayed.reproduced ? 'the same' : 'NOT REPRODUCED'}`,
    ...replayed.faults.map((fault) => `    ${fault}`),
    ...replayed.differences.flatMap(describeDifference),
  ];
  if (!underPolicy) return lines;
  return [
    ...lines,
    `  Under ${policyFile}: ${underPolicy.differences.length > 0 ? 'different' : 'the same'}`,
    ...underPolicy.differences.flatMap(describeDifference),
  ];
}

export function describeReplay(replay: Replay, policyFile: string | undefined): string {
  const { caseId, states, faults, decisions, reproduced } = replay;
  const lines = [
    `Case ${caseId}: ${states.join(' -> ')}`,
    ...faults.map((fault) => `  ${fault}`),
    ...decisions.flatMap((decision) => describeDecision(decision, policyFile)),
    ...(decisions.length === 0 ? ['The policy decided nothing in this case.'] : []),
    reproduced ? 'Reproduced.' : 'Not reproduced.',
  ];
  return lines.map((line) => `${printable(line)}\n`).join('');
}
