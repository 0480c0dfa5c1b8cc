import type { SpotCheck, SpotCheckAnswer, SpotCheckStanding } from '@makegood/contracts';
import { Command, Option } from 'commander';
import { count } from '../number-options.js';
import { printLines } from '../print-lines.js';
import { describeFalseApprovals, whole } from '../report/figures.js';
import { connectToStack, idFrom, stackSubcommand, type StackOptions } from '../stack-client.js';
import { asJsonLine, asTable } from '../table.js';

type Options = StackOptions & { json?: boolean };

const route = '/v1/spot-checks';

async function list(options: Options & { status: string; limit: number }): Promise<void> {
  const { status, limit } = options;
  const stack = connectToStack(options);
  const checks = await stack.list<SpotCheck>(route, { status }, limit);
  if (options.json) return printLines([asJsonLine(checks)]);

  const { describeMoney } = await import('@makegood/money');
  const rows = checks.map(({ id, caseId, orderId, amountMinor, currency, reason }) => [
    id,
    caseId,
    orderId,
    describeMoney(amountMinor, currency),
    reason ?? '',
  ]);
  const { pending, falseApprovals, barPercent } = await stack.json<SpotCheckStanding>(
    'GET',
    `${route}/standing`,
  );
  await printLines([
    rows.length > 0 ? asTable([['ID', 'CASE', 'ORDER', 'AMOUNT', 'REASON'], ...rows]) : '',
    `Waiting: ${whole(pending)}. False approvals: ${describeFalseApprovals(falseApprovals, barPercent)}.\n`,
  ]);
}

async function answer(
  id: string,
  decision: SpotCheckAnswer['decision'],
  options: Options & { reason: string },
): Promise<void> {
  const path = `${route}/${idFrom(id, 'spot-checks')}/decision`;
  const body = { decision, reason: options.reason };
  const check = await connectToStack(options).json<SpotCheck>('POST', path, { body });
  await printLines([options.json ? asJsonLine(check) : `You ${decision}. No money moves.\n`]);
}

export function spotChecksCommand(): Command {
  const command = new Command('spot-checks').description(
    "judge a sample of automatic refunds afterwards; needs a reviewer's token",
  );
  const status = new Option('--status <status>', 'which ones').choices([
    'pending',
    'agreed',
    'disagreed',
  ]);
  stackSubcommand(command, 'list', 'list them, and the false approvals so far', true)
    .addOption(status.default('pending'))
    .option('--limit <count>', 'at most this many', count, 100)
    .action(list);

  const answering = (name: string, description: string): Command =>
    stackSubcommand(command, name, description)
      .argument('<id>')
      .requiredOption('--reason <text>', 'why; it is kept with the answer');
  answering('agree', 'you would have approved it too').action((id, options) =>
    answer(id, 'agreed', options),
  );
  answering('disagree', 'you would have rejected it, or paid less').action((id, options) =>
    answer(id, 'disagreed', options),
  );
  return command;
}
