import type { HistoryCounts, HistorySummary } from '@makegood/contracts';
import { Command } from 'commander';
import { CommandError } from '../command-error.js';
import { describeCounts, describeHistory } from '../import/summary.js';
import { printLines } from '../print-lines.js';
import { connectToStack, stackSubcommand, type StackOptions } from '../stack-client.js';
import { asJsonLine } from '../table.js';

interface Options extends StackOptions {
  json?: boolean;
  yes?: boolean;
}

async function show(options: Options): Promise<void> {
  const summary = await connectToStack(options).json<HistorySummary>('GET', '/v1/history');
  await printLines([options.json ? asJsonLine(summary) : describeHistory(summary)]);
}

async function clear(options: Options): Promise<void> {
  if (!options.yes) {
    throw new CommandError('This deletes all that was imported for the shop; give --yes to go on.');
  }
  const counts = await connectToStack(options).json<HistoryCounts>('DELETE', '/v1/history');
  await printLines([options.json ? asJsonLine(counts) : `Deleted ${describeCounts(counts)}.\n`]);
}

export function historyCommand(): Command {
  const history = new Command('history').description('see or delete what "import" has loaded');
  stackSubcommand(history, 'show', 'count it, and list what is unmatched', true).action(show);
  stackSubcommand(history, 'clear', "delete it; needs an admin's token")
    .option('--yes', 'confirm it')
    .action(clear);
  return history;
}
