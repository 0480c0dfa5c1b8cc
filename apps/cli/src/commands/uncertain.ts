import type { Page, UncertainAction } from '@makegood/contracts';
import { Argument, Command } from 'commander';
import { CommandError } from '../command-error.js';
import { printLines } from '../print-lines.js';
import { connectToStack, withStackOptions, type StackOptions } from '../stack-client.js';

type Options = StackOptions & { json?: boolean };

const route = '/v1/uncertain-actions';

function routeOf(id: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id)) return `${route}/${id.toLowerCase()}`;
  throw new CommandError('The id must be one that "makegood uncertain list" prints.');
}

async function print(action: UncertainAction, { json }: Options): Promise<void> {
  const { describeAction } = await import('./uncertain-report.js');
  await printLines([json ? `${JSON.stringify(action)}\n` : describeAction(action)]);
}

async function list(options: Options & { settled?: boolean }): Promise<void> {
  const stack = connectToStack(options);
  const status = options.settled ? 'settled' : 'open';
  const query = new URLSearchParams({ status });
  const actions: UncertainAction[] = [];
  for (;;) {
    const page = await stack.json<Page<UncertainAction>>('GET', `${route}?${query.toString()}`);
    actions.push(...page.items);
    if (!page.nextCursor) break;
    query.set('cursor', page.nextCursor);
  }

  const { listActions } = await import('./uncertain-report.js');
  const table = actions.length > 0 ? listActions(actions) : `No uncertain action is ${status}.\n`;
  await printLines([options.json ? `${JSON.stringify(actions)}\n` : table]);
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
  const subcommand = (name: string, description: string, isDefault = false): Command =>
    withStackOptions(command.command(name, { isDefault }))
      .description(description)
      .option('--json', 'print JSON');

  subcommand('list', 'list the open ones', true)
    .option('--settled', 'list those that are no longer open')
    .action(list);
  subcommand('show', 'show one, with every attempt and answer').argument('<id>').action(show);
  subcommand('settle', 'settle one, after a fresh look at the provider; this never pays')
    .argument('<id>')
    .addArgument(new Argument('<outcome>').choices(['paid', 'not-paid', 'ask-again']))
    .requiredOption('--reason <text>', 'why; it is kept with the settlement')
    .option('--provider-refund <id>', 'for "paid": a refund made by hand that stands in for it')
    .action(settle);
  return command;
}
