import { Command, Option } from 'commander';
import { count } from '../number-options.js';
import type { SampleOptions } from '../report/write-sample-history.js';

export function sampleHistoryCommand(): Command {
  const habit = new Option('--habit <names...>', 'what the staff tend to turn down')
    .choices(['frequent-refunds', 'lost-electronics'])
    .default(['frequent-refunds']);
  return new Command('sample-history')
    .description("write a synthetic shop's year of tickets and its first policy; needs no stack")
    .argument('<folder>', 'where to put the files')
    .option('--tickets <count>', 'how many', count, 36_000)
    .option('--seed <number>', 'the same seed gives the same files', count, 1)
    .addOption(habit)
    .action(async (folder: string, options: SampleOptions) => {
      const { writeSampleHistory } = await import('../report/write-sample-history.js');
      const files = await writeSampleHistory(folder, options);
      console.log(
        `Wrote ${options.tickets.toLocaleString('en-US')} synthetic tickets. No customer or order in them is real.`,
      );
      for (const file of files) console.log(`  ${file}`);
    });
}
