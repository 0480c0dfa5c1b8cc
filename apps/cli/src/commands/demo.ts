import { Command } from 'commander';
import { CommandError } from '../command-error.js';
import { connectionFile, type SandboxConnection } from '../connection.js';
import { withRunOptions, withSettingsOptions } from '../stack/options.js';
import type { StackRequest } from '../stack/run-stack.js';
import { StackClient } from '../stack-client.js';
import { newConsoleLink } from './console.js';

export function demoCommand(): Command {
  const command = new Command('demo')
    .description('run the sandbox stack and play sample tickets through it')
    .option('--once', 'stop after the samples');
  withRunOptions(withSettingsOptions(command));

  return command.action(async (request: StackRequest & { once?: boolean }) => {
    const { runStack } = await import('../stack/run-stack.js');
    const { playSamples } = await import('../demo/play-samples.js');

    await runStack(request, async (stack) => {
      const connection = stack.connection as SandboxConnection;
      console.log(`Playing sample tickets on the ${connection.profile} profile.`);
      const asExpected = await playSamples(connection, stack.signal);
      const { url, tokens } = connection;
      // A link would outlive a stack that is about to stop, in whatever log keeps this output.
      const link = request.once ? url : await newConsoleLink(new StackClient(url, tokens.admin));
      console.log(`\nConsole  ${link}`);
      console.log(`API      ${url}`);
      console.log(`Sandbox  ${connection.sandboxUrl}`);

      if (!request.once) {
        console.log(`Tokens   ${connectionFile(request.dataDir)}\n`);
        console.log('The link signs you in once; "makegood console" prints another.');
        console.log('Ctrl-C stops it all.');
      } else if (asExpected) {
        stack.stop();
      } else {
        throw new CommandError(`A sample did not end as expected; see ${request.dataDir}/logs.`);
      }
    });
  });
}
