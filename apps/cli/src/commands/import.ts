import { Command, Option } from 'commander';
import { kinds } from '../import/options.js';
import type { ImportOptions } from '../import/run-import.js';
import { withStackOptions } from '../stack-client.js';

export function importCommand(): Command {
  const as = new Option(
    '--as <kind>',
    "what the tables hold (default: found from each one's header)",
  );
  const dates = new Option('--dates <order>', 'how to read 01/02/2026');
  const decimal = new Option('--decimal <mark>', 'how to read 1.234');
  return withStackOptions(new Command('import'))
    .description('load past orders, tickets, refunds and outcomes; this never pays or replies')
    .argument('<files...>', 'CSV, TSV, xlsx or JSON Lines, in any order')
    .addOption(as.choices(kinds))
    .option(
      '--column <header=field>',
      'read a column as a field, or as "ignore"; can be repeated',
      (mapping: string, earlier?: string[]) => [...(earlier ?? []), mapping],
    )
    .option('--sheet <name>', 'read only this sheet of a workbook')
    .addOption(dates.choices(['dmy', 'mdy', 'ymd']))
    .addOption(decimal.choices(['comma', 'point']))
    .option('--currency <code>', 'of amounts that do not name theirs')
    .option('--time-zone <name>', 'of times without an offset (default: UTC)')
    .option('--order-prefix <text>', "what an order id in a ticket's text starts with", 'ORD')
    .option('--order-pattern <regex>', 'what follows the prefix', '\\d{3,12}')
    .option('--classifier <file>', 'a classifier written by "makegood train"')
    .option('--bad-rows <file>', 'list every bad row in this CSV file')
    .option('--dry-run', 'check the files and send nothing; needs no stack')
    .option('--json', 'print the summary as JSON, or with --dry-run the records as JSON Lines')
    .action(async (files: string[], options: ImportOptions) => {
      const { runImport } = await import('../import/run-import.js');
      await runImport(files, options);
    });
}
