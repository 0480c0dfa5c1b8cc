import type { Reconciliation } from '@makegood/contracts';
import { Command, Option } from 'commander';
import { printLines } from '../print-lines.js';
import { connectToStack, withStackOptions, type StackOptions } from '../stack-client.js';

interface Options extends StackOptions {
  from: string;
  to: string;
  format: 'table' | 'csv' | 'json';
  repair?: boolean;
}

/** Apart from 1, which says that no comparison was made. */
const differsExitCode = 2;
/** The stack gives up after two minutes, and its own answer says more than a timeout here. */
const timeoutMs = 130_000;

async function reconcile(options: Options): Promise<void> {
  const { csvOf, periodOf, summaryOf, tableOf, faultsIn } = await import('./reconcile-report.js');
  const period = periodOf(options);
  const stack = connectToStack(options);
  const query = new URLSearchParams(period).toString();
  const report = await (options.repair
    ? stack.json<Reconciliation>('POST', '/v1/reconciliation/repair', { body: period, timeoutMs })
    : stack.json<Reconciliation>('GET', `/v1/reconciliation?${query}`, { timeoutMs }));

  const formats = {
    table: () => tableOf(report) + summaryOf(report),
    csv: () => csvOf(report),
    json: () => `${JSON.stringify(report)}\n`,
  };
  await printLines([formats[options.format]()]);
  if (options.format === 'csv') process.stderr.write(summaryOf(report));
  if (faultsIn(report.differences) > 0) process.exitCode = differsExitCode;
}

export function reconcileCommand(): Command {
  const format = new Option('--format <name>', 'how to print').choices(['table', 'csv', 'json']);
  return withStackOptions(new Command('reconcile'))
    .description('match the ledger and the payment provider; exits 2 when they differ')
    .requiredOption('--from <when>', 'the first UTC day, as 2026-12-01, or an ISO 8601 time')
    .requiredOption('--to <when>', 'the last UTC day, or the time at which the period ends')
    .addOption(format.default('table'))
    .addOption(new Option('--csv', 'short for --format csv').implies({ format: 'csv' }))
    .option('--repair', 'make the ledger say what the provider says; this never pays')
    .action(reconcile);
}
