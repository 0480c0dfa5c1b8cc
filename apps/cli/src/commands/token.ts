import { Command, Option } from 'commander';
import { CommandError } from '../command-error.js';

export function tokenCommand(): Command {
  const role = new Option('--role <role>', 'what the token may do')
    .choices(['admin', 'reviewer', 'auditor', 'integration'])
    .makeOptionMandatory();

  return new Command('token')
    .description('make an API token, and its entry for the shops file')
    .requiredOption('--name <name>', 'who holds it; the audit trail records this')
    .addOption(role)
    .option('--json', 'print {token, name, role, sha256}')
    .action(async (options: { name: string; role: string; json?: boolean }) => {
      const { idSchema } = await import('@makegood/contracts');
      const { newToken, sha256 } = await import('../stack/secrets.js');
      const { stringify } = await import('yaml');
      if (!idSchema.safeParse(options.name).success) {
        throw new CommandError('--name must be 1 to 255 characters, without control characters.');
      }

      const token = newToken();
      const entry = { name: options.name, role: options.role, sha256: sha256(token) };
      if (options.json) return console.log(JSON.stringify({ token, ...entry }));
      console.log(`The token, which is stored nowhere:\n\n${token}\n`);
      console.log(`Add this to the shop's "tokens", and restart the services:\n`);
      console.log(stringify([entry]).trimEnd());
    });
}
