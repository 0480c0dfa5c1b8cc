import type { Investigation, Recommendation } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { printable } from '../table.js';

const actions = {
  approve_refund: 'Approve',
  deny_refund: 'Deny',
  needs_more_info: 'Needs more information',
};

/** Lines that are safe to print, since a model may have written them. */
export function describeRecommendation(recommendation: Recommendation): string[] {
  const { action, amountMinor, currency, model, rule, reasons, lacks, failedChecks } =
    recommendation;
  const amount = amountMinor === null ? '' : ` ${describeMoney(amountMinor, currency)}`;
  return [
    `${actions[action]}${amount}, under the rule ${rule} (${model ? `by ${model}` : 'rule-made'})`,
    ...failedChecks.map((fault) => `FAILED A CHECK: ${fault}`),
    ...reasons,
    ...lacks.map((lack) => `Lacks: ${lack}`),
    `Draft reply: ${recommendation.draftReply.replace(/\s+/g, ' ')}`,
  ].map(printable);
}

export function describeInvestigation({ phase, stopped, recommendation }: Investigation): string {
  const lines = recommendation
    ? describeRecommendation(recommendation)
    : [`Not ready: ${phase.replace('_', ' ')}`];
  if (stopped)
    lines.unshift(
      `The model stopped short (${stopped.replace('_', ' ')}), so the rules made this.`,
    );
  return `\nRecommendation\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
