import { Command } from 'commander';
import { defaultDataDir } from '../connection.js';
import type { ExportOptions, VerifyOptions } from '../audit/options.js';
import { stackSubcommand, withStackOptions, type StackOptions } from '../stack-client.js';

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function withScope(command: Command): Command {
  return command
    .option('--case <id>', "only this case's records")
    .option('--from <day>', 'the first day (UTC), or a time with its zone')
    .option('--to <day>', 'the last day, or the time at which to stop');
}

function withTrust(command: Command): Command {
  return command
    .option('--public-key <key>', "audit's public key, in base64; may be repeated", collect)
    .option('--checkpoint <file>', 'a checkpoint that you saved; may be repeated', collect)
    .option('--grace <minutes>', 'how late an event may be before it is missing', '20');
}

export function auditCommand(): Command {
  const audit = new Command('audit').description('verify the audit trail, and export evidence');

  const verify = stackSubcommand(audit, 'verify', 'check the trail; exits with 0 if it is whole');
  withTrust(withScope(verify))
    .argument('[bundle]', 'an exported bundle, or - for standard input; it needs no stack')
    .action(async (bundle: string | undefined, options: VerifyOptions) => {
      const { runVerify } = await import('../audit/run-audit.js');
      await runVerify(bundle, options);
    });

  const exporting = stackSubcommand(audit, 'export', 'write an evidence bundle, and verify it');
  withTrust(withScope(exporting))
    .option('--out <file>', 'a file that does not exist yet (default: a new name, here)')
    .action(async (options: ExportOptions) => {
      const { runExport } = await import('../audit/run-audit.js');
      await runExport(options);
    });

  withStackOptions(audit.command('checkpoint'))
    .description('sign the end of the trail now, and print that checkpoint')
    .option('--out <file>', 'save it in a file that does not exist yet')
    .action(async (options: StackOptions & { out?: string }) => {
      const { saveCheckpoint } = await import('../audit/checkpoint-file.js');
      await saveCheckpoint(options);
    });

  audit
    .command('rotate-key')
    .description("give audit a new key at its next start; the old one's checkpoints still verify")
    .option('--data-dir <dir>', 'the folder of `up`, or of `compose-files`', defaultDataDir)
    .action(async ({ dataDir }: { dataDir: string }) => {
      const { rotateKey } = await import('../audit/rotate-key.js');
      rotateKey(dataDir);
    });

  return audit;
}
