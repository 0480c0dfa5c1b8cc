import type { UncertainAction } from '@makegood/contracts';
import { Argument, Command } from 'commander';
import { CommandError } from '../command-error.js';
import { printLines } from '../print-lines.js';
import { connectToStack, idFrom, stackSubcommand, type StackOptions } from '../stack-client.js';
import { asJsonLine } from '../table.js';

type Options = StackOptions & { json?: boolean };

const route = '/v1/uncertain-actions';

function routeOf(id: string): string {
  return `${route}/${idFrom(id, 'uncertain')}`;
}

async function print(action: UncertainAction, { json }: Options): Promise<void> {
  const { describeAction } = await import('./uncertain-report.js');
  await printLines([json ? asJsonLine(action) : describeAction(action)]);
}

async function list(options: Options & { settled?: boolean }): Promise<void> {
  const stack = connectToStack(options);
  const status = options.settled ? 'settled' : 'open';
  const actions = await stack.list<UncertainAction>(route, { status });

  const { listActions } = await import('./uncertain-report.js');
  const table = actions.length > 0 ? listActions(actions) : `No uncertain action is ${status}.\n`;
  await printLines([options.json ? asJsonLine(actions) : table]);
}

async function show(id: string, options: Options): Promise<void> {
  const path = routeOf(id);
  await print(await connectToStack(options).json('GET', path), options);
}

async function settle(
  id: string,
  outcome: string,
  options: Options & { reason: string; providerRefund?: string },
): Promise<void> {
  const path = `${routeOf(id)}/settlement`;
  const { reason, providerRefund: providerRefundId } = options;
  if (!reason.trim()) throw new CommandError('--reason must say why, for the audit trail.');
  if (providerRefundId !== undefined && outcome !== 'paid') {
    throw new CommandError('--provider-refund goes only with the outcome "paid".');
  }
  const body = { outcome: outcome.replace('-', '_'), reason, providerRefundId };
  await print(await connectToStack(options).json('POST', path, { body }), options);
}

export function uncertainCommand(): Command {
  const command = new Command('uncertain').description(
    'list and settle payments whose outcome could not be established',
  );

  stackSubcommand(command, 'list', 'list the open ones', true)
    .option('--settled', 'list those that are no longer open')
    .action(list);
  stackSubcommand(command, 'show', 'show one, with every attempt and answer')
    .argument('<id>')
    .action(show);
  stackSubcommand(
    command,
    'settle',
    'settle one, after a fresh look at the provider; this never pays',
  )
    .argument('<id>')
    .addArgument(new Argument('<outcome>').choices(['paid', 'not-paid', 'ask-again']))
    .requiredOption('--reason <text>', 'why; it is kept with the settlement')
    .option('--provider-refund <id>', 'for "paid": a refund made by hand that stands in for it')
    .action(settle);
  return command;
}
