import type { Act, Size } from './plan.js';
import type { Outcome } from './run.js';

type Summary = Record<string, string | number | Record<string, number>>;

const findingsShown = 20;

function tally(names: string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names.toSorted()) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

export function summarise(size: Size, acts: Act[], outcome: Outcome, seconds: number): Summary {
  const { evidence, findings, messages, kills, faultsMet, deadLetters } = outcome;
  const escalated = evidence.cases.filter(({ state }) => state === 'escalated');
  return {
    cases: evidence.acknowledged.length,
    kills,
    faults: faultsMet.length,
    duplicateRefunds: findings.duplicateRefunds.length,
    overpaid: findings.overpaid.length,
    lost: findings.lost.length,
    seed: size.seed,
    profile: size.profile,
    seconds,
    messages,
    deadLetters,
    states: tally(evidence.cases.map(({ state }) => state)),
    escalations: tally(escalated.map(({ escalation }) => escalation ?? 'unknown')),
    strikes: tally(
      acts.map(({ strike }) => ('server' in strike ? `crash_${strike.server}` : strike.kind)),
    ),
    faultsByKind: tally(faultsMet),
  };
}

export function describeFindings({ findings }: Outcome): string[] {
  const { duplicateRefunds, overpaid, lost } = findings;
  return [duplicateRefunds, overpaid, lost].flatMap((list) => list.slice(0, findingsShown));
}

export function asText(summary: Summary): string {
  const lines = Object.entries(summary).map(([name, value]) => {
    if (typeof value !== 'object') return `${name.padEnd(18)}${value}`;
    const counts = Object.entries(value).map(([kind, count]) => `${kind} ${count}`);
    return `${name.padEnd(18)}${counts.join(', ')}`;
  });
  return lines.join('\n');
}
