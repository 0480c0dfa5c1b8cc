import type { HistoryCounts, HistorySummary } from '@makegood/contracts';
import { printable } from '../table.js';
import { kinds } from './options.js';

export function counted(count: number, plural: string): string {
  return `${count.toLocaleString('en')} ${count === 1 ? plural.replace(/s$/, '') : plural}`;
}

export function describeCounts(counts: HistoryCounts): string {
  return kinds.map((kind) => counted(counts[kind], kind)).join(', ');
}

export function describeHistory(summary: HistorySummary): string {
  const unmatched = [
    ['tickets', 'whose order is missing, such as ticket', summary.ticketsWithoutOrder],
    ['refunds', 'whose order is missing, such as order', summary.refundsWithoutOrder],
    ['outcomes', 'whose ticket is missing, such as ticket', summary.outcomesWithoutTicket],
  ] as const;
  const gaps = unmatched
    .filter(([, , { count }]) => count > 0)
    .map(([kind, cause, { count, examples }]) =>
      printable(`  ${counted(count, kind)} ${cause} ${examples.join(', ')}`),
    );
  const lines = [
    `The shop's history holds ${describeCounts(summary)}.`,
    gaps.length > 0 ? 'Unmatched, and kept until what they name arrives:' : 'Nothing is unmatched.',
    ...gaps,
  ];
  return `${lines.join('\n')}\n`;
}
