import { intentSchema, type Intent } from '@makegood/contracts';

export interface Outcome {
  source: string;
  expected: Intent;
  predicted: Intent;
  abstained: boolean;
}

export interface IntentScore {
  intent: Intent;
  lines: number;
  precision: number;
  recall: number;
  f1: number;
}

export interface Score {
  lines: number;
  accuracy: number;
  /** The mean F1 of the intents that occur among the labels. */
  macroF1: number;
  abstained: number;
  /** Messages with another label that were taken for a refund request. */
  falseRefundRequests: { count: number; outOf: number; rate: number };
  intents: IntentScore[];
}

export interface Evaluation {
  overall: Score;
  sources: (Score & { source: string })[];
}

function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

function scoreIntent(outcomes: readonly Outcome[], intent: Intent): IntentScore {
  const labelled = outcomes.filter(({ expected }) => expected === intent);
  const chosen = outcomes.filter(({ predicted }) => predicted === intent).length;
  const right = labelled.filter(({ predicted }) => predicted === intent).length;
  return {
    intent,
    lines: labelled.length,
    precision: share(right, chosen),
    recall: share(right, labelled.length),
    f1: share(2 * right, chosen + labelled.length),
  };
}

function scoreAll(outcomes: readonly Outcome[]): Score {
  const intents = intentSchema.options
    .map((intent) => scoreIntent(outcomes, intent))
    .filter(({ lines }) => lines > 0);
  const others = outcomes.filter(({ expected }) => expected !== 'refund_request');
  const mistaken = others.filter(({ predicted }) => predicted === 'refund_request').length;
  return {
    lines: outcomes.length,
    accuracy: share(
      outcomes.filter(({ expected, predicted }) => expected === predicted).length,
      outcomes.length,
    ),
    macroF1: share(
      intents.reduce((sum, { f1 }) => sum + f1, 0),
      intents.length,
    ),
    abstained: outcomes.filter(({ abstained }) => abstained).length,
    falseRefundRequests: {
      count: mistaken,
      outOf: others.length,
      rate: share(mistaken, others.length),
    },
    intents,
  };
}

export function evaluate(outcomes: readonly Outcome[]): Evaluation {
  const bySource = new Map<string, Outcome[]>();
  for (const outcome of outcomes) {
    const group = bySource.get(outcome.source) ?? [];
    group.push(outcome);
    bySource.set(outcome.source, group);
  }
  return {
    overall: scoreAll(outcomes),
    sources: [...bySource.keys()]
      .sort()
      .map((source) => ({ source, ...scoreAll(bySource.get(source) ?? []) })),
  };
}
