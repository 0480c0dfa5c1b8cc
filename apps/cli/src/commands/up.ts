import { Command } from 'commander';
import { connectionFile } from '../connection.js';
import { withRunOptions, withShopsOptions } from '../stack/options.js';
import type { StackRequest } from '../stack/run-stack.js';

export function upCommand(): Command {
  const command = new Command('up').description('run the stack on this machine, until Ctrl-C');
  return withRunOptions(withShopsOptions(command)).action(async (request: StackRequest) => {
    const { runStack } = await import('../stack/run-stack.js');
    await runStack(request, ({ connection }) => {
      console.log(`Makegood is ready at ${connection.url} (${connection.profile} profile).`);
      if (connection.sandboxUrl) console.log(`The sandbox is at ${connection.sandboxUrl}.`);
      console.log(`Details: ${connectionFile(request.dataDir)}`);
    });
  });
}
