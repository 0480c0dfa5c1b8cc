import type { Controls, ControlsChange } from '@makegood/contracts';
import { Command, Option } from 'commander';
import { CommandError } from '../command-error.js';
import { percent } from '../number-options.js';
import { printLines } from '../print-lines.js';
import { connectToStack, stackSubcommand, type StackOptions } from '../stack-client.js';
import { asJsonLine, asTable } from '../table.js';

type Options = StackOptions & { json?: boolean };

interface Settings {
  mode?: Controls['mode'];
  payments?: 'paused' | 'running';
  autoApprove?: number;
  spotCheck?: number;
}

export function printControls(controls: Controls, { json }: Options): Promise<void> {
  const { mode, paymentsPaused, autoApprovePercent, spotCheckPercent, autoApproveStopped } =
    controls;
  const rows = [
    ['Mode', mode],
    ['Payments', paymentsPaused ? 'paused' : 'running'],
    ['Approved automatically', `${autoApprovePercent}% of what the policy allows`],
    ['Spot checks', `${spotCheckPercent}% of automatic refunds`],
    ['Held publications', controls.heldPublications.join(', ') || 'none'],
  ];
  if (autoApproveStopped) {
    rows.push(['Switched itself off', `${autoApproveStopped.at}: ${autoApproveStopped.because}`]);
  }
  return printLines([json ? asJsonLine(controls) : asTable(rows)]);
}

async function set(options: Options & Settings): Promise<void> {
  const body: ControlsChange = {
    mode: options.mode,
    paymentsPaused: options.payments && options.payments === 'paused',
    autoApprovePercent: options.autoApprove,
    spotCheckPercent: options.spotCheck,
  };
  if (Object.values(body).every((value) => value === undefined)) {
    throw new CommandError('Give --mode, --payments, --auto-approve or --spot-check.');
  }
  await printControls(await connectToStack(options).json('PUT', '/v1/controls', { body }), options);
}

export function controlsCommand(): Command {
  const command = new Command('controls').description(
    'see or change shadow mode, the pause and the rollout',
  );
  stackSubcommand(command, 'show', 'show them', true).action(async (options: Options) =>
    printControls(await connectToStack(options).json('GET', '/v1/controls'), options),
  );
  stackSubcommand(command, 'set', "change them, in every service at once; needs an admin's token")
    .addOption(
      new Option('--mode <mode>', 'shadow neither pays nor replies').choices(['shadow', 'live']),
    )
    .addOption(
      new Option('--payments <state>', 'paused refunds wait').choices(['paused', 'running']),
    )
    .option(
      '--auto-approve <percent>',
      'the share of automatic approvals that skip a reviewer',
      percent,
    )
    .option(
      '--spot-check <percent>',
      'the share of automatic refunds that is checked afterwards',
      percent,
    )
    .action(set);
  return command;
}
