import { Command } from 'commander';
import { count } from '../number-options.js';
import type { TestOptions } from '../scenarios/run-tests.js';
import { withStackOptions } from '../stack-client.js';

export function testCommand(): Command {
  return withStackOptions(new Command('test'))
    .description('run scenarios against a draft, in memory; nothing is paid, sent or stored')
    .argument('<dir>', 'a folder of YAML scenarios, or one file')
    .option('--policy <file>', 'a policy file; with it, no stack is needed')
    .option('--replies <file>', 'a file of reply templates')
    .option('--publication <number>', "a stack's publication (default: the one in force)", count)
    .option('--classifier <file>', 'a classifier that "makegood train" made')
    .option('--repeat <times>', 'run each so often, and count those that always pass', count, 1)
    .option('--junit [file]', 'print JUnit XML, or write it to that file')
    .option('--json', 'print JSON')
    .action(async (place: string, options: TestOptions) => {
      const { runTests } = await import('../scenarios/run-tests.js');
      if (!(await runTests(place, options))) process.exitCode = 1;
    });
}
