import type { OperationsReport, Percentiles, Share } from '@makegood/contracts';
import { asTable } from '../table.js';
import { bar, describeShare, duration, section, whole } from './figures.js';

function charted(share: Share): string {
  return `${bar(share.count, share.of)} ${describeShare(share)}`;
}

function spread(percentiles: Percentiles | null): string {
  if (!percentiles) return 'no cases';
  return `p50 ${duration(percentiles.p50Ms)}, p95 ${duration(percentiles.p95Ms)}`;
}

export function describeOperations(report: OperationsReport): string {
  if (report.cases === 0) return 'The stack itself has handled no ticket in this period.\n';
  const { modelCalls, outsideCalls, promptTokens, costMicros } = report.perTicket;
  const rows = [
    ['Completed', charted(report.completed)],
    ['With no person', charted(report.withoutPerson)],
    ['Escalated', charted(report.escalated)],
    ['Overridden by a reviewer', charted(report.overridden)],
    ['Model calls per ticket', modelCalls.toFixed(2)],
    ['Outside calls per ticket', outsideCalls.toFixed(2)],
    ['Prompt tokens per ticket', promptTokens.toFixed(0)],
    [
      'Model cost per ticket',
      costMicros === null ? 'no priced call' : (costMicros / 1e6).toFixed(6),
    ],
    ['Time to a first answer', spread(report.latency)],
    ['Time to resolution', spread(report.resolution)],
  ];
  return section(`${whole(report.cases)} tickets that the stack handled`, asTable(rows));
}
