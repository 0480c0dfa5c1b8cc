import type { AgreementReport, Backtest, OperationsReport } from '@makegood/contracts';
import { Command, Option } from 'commander';
import { CommandError } from '../command-error.js';
import { count } from '../number-options.js';
import { printLines } from '../print-lines.js';
import { connectToStack, withStackOptions, type StackOptions } from '../stack-client.js';
import { asJsonLine } from '../table.js';

interface Options extends StackOptions {
  from?: string;
  to?: string;
  source?: string;
  list: number;
  json?: boolean;
}

/** The stack gives up after two minutes, and its own answer says more than a timeout here. */
const timeoutMs = 130_000;

async function scopeOf({ from, to, source }: Options): Promise<Record<string, string>> {
  const { instantOf } = await import('../instant.js');
  const scope: Record<string, string> = {};
  if (from) scope.from = instantOf('--from', from);
  if (to) scope.to = instantOf('--to', to);
  if (source) scope.source = source;
  return scope;
}

async function report(options: Options): Promise<void> {
  const stack = connectToStack(options);
  const query = new URLSearchParams(await scopeOf(options)).toString();
  const [agreement, operations] = await Promise.all([
    stack.json<AgreementReport>('GET', `/v1/reports/agreement?${query}`, { timeoutMs }),
    stack.json<OperationsReport>('GET', `/v1/reports/operations?${query}`),
  ]);
  if (options.json) return printLines([asJsonLine({ agreement, operations })]);

  const { describeAgreement } = await import('../report/agreement-text.js');
  const { describeOperations } = await import('../report/operations-text.js');
  await printLines([
    `Publication ${agreement.publication}, against what people did.\n\n`,
    describeAgreement(agreement, options.list),
    describeOperations(operations),
  ]);
}

async function backtest(
  file: string | undefined,
  options: Options & { publication?: number },
): Promise<void> {
  const { publication } = options;
  if ((file === undefined) === (publication === undefined)) {
    throw new CommandError('Give either a policy file or --publication.');
  }
  const policy = file && (await import('../report/policy-file.js')).readPolicyText(file);
  const body = { ...(await scopeOf(options)), policy, publication };
  const result = await connectToStack(options).json<Backtest>('POST', '/v1/backtests', {
    body,
    timeoutMs,
  });

  const { describeBacktest } = await import('../report/backtest-text.js');
  await printLines([options.json ? asJsonLine(result) : describeBacktest(result, options.list)]);
}

function scopedCommand(name: string): Command {
  const source = new Option('--source <source>', 'only such cases').choices([
    'imported',
    'shadow',
    'live',
  ]);
  return withStackOptions(new Command(name))
    .option('--from <when>', 'the first UTC day, as 2026-12-01, or an ISO 8601 time')
    .option('--to <when>', 'the last UTC day, or the time at which the period ends')
    .addOption(source)
    .option('--list <count>', 'how many cases to list, up to 200', count, 10)
    .option('--json', 'print JSON');
}

export function reportCommand(): Command {
  return scopedCommand('report')
    .description('compare the policy in force with what people did, and show how the stack runs')
    .action(report);
}

export function backtestCommand(): Command {
  return scopedCommand('backtest')
    .description('run a draft over past cases, and show which decisions change and what that costs')
    .argument('[file]', 'a policy file')
    .option('--publication <number>', "a publication's policy, in place of a file", count)
    .action(backtest);
}
