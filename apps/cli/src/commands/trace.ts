import { Command } from 'commander';
import { printLines } from '../print-lines.js';
import { connectToStack, withStackOptions, type StackOptions } from '../stack-client.js';
import { asJsonLine } from '../table.js';
import { caseIdFrom, readReasons, readTrace } from '../trace/read-trace.js';

async function trace(given: string, options: StackOptions & { json?: boolean }): Promise<void> {
  const caseId = caseIdFrom(given);
  const stack = connectToStack(options);
  const found = await readTrace(stack, caseId);
  if (options.json) return printLines([asJsonLine(found)]);

  const { describeTrace } = await import('../trace/trace-text.js');
  await printLines([describeTrace(found, await readReasons(stack, found))]);
}

export function traceCommand(): Command {
  return withStackOptions(new Command('trace'))
    .description("show a case's states and calls, why it ended, and the record of each refund")
    .argument('<case>', "the case's id")
    .option('--json', 'print JSON')
    .action(trace);
}
