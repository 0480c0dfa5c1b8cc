import { Command } from 'commander';
import { withStackOptions } from '../stack-client.js';
import type { ReplayOptions } from '../replay/run-replay.js';

export function replayCommand(): Command {
  return withStackOptions(new Command('replay'))
    .description(
      'rebuild a case from its events and decide it again; exits with 0 if it is reproduced',
    )
    .argument('<case>', "the case's id")
    .option('--policy <file>', 'also show what would differ under this policy')
    .option('--json', 'print JSON')
    .action(async (caseId: string, options: ReplayOptions) => {
      const { runReplay } = await import('../replay/run-replay.js');
      await runReplay(caseId, options);
    });
}
