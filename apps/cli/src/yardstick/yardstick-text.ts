import { describeMoney } from '@makegood/money';
import { asTable, printable } from '../table.js';
import type { Measurement, RequestResult, Score, TaskResult } from './measure.js';

export const caveat =
  "Item matching and amounts on requests derived from Sierra's tau-bench. This is not a tau-bench score.";

function row(name: string, { tasks, right, asks, wrong }: Score): string[] {
  const shares = [right, asks, wrong].map(
    ({ count, share }) => `${count} (${(share * 100).toFixed(1)}%)`,
  );
  return [name, String(tasks), ...shares];
}

function requestLines({ orderId, text, amountMinor, expectedMinor }: RequestResult): string[] {
  const outcome = amountMinor === null ? 'asks' : describeMoney(amountMinor, 'USD');
  return [
    `  ${orderId}: ${outcome}, expected ${describeMoney(expectedMinor, 'USD')}`,
    `    ${text}`,
  ];
}

function taskText({ id, file, verdict, requests }: TaskResult): string {
  const lines = [`${id} in ${file}: ${verdict}`, ...requests.flatMap(requestLines)];
  return `${lines.map(printable).join('\n')}\n`;
}

export function yardstickText({ files, all }: Measurement, listed: TaskResult[]): string {
  const table = asTable([
    ['File', 'Tasks', 'Right amount', 'Asks', 'Wrong amount'],
    ...files.map((score) => row(score.file, score)),
    row('All', all),
  ]);
  return [...listed.map(taskText), table, `${caveat}\n`].join('\n');
}
