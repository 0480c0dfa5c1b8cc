import path from 'node:path';
import type { Suite } from '@makegood/contracts';
import { Command } from 'commander';
import { printLines } from '../print-lines.js';
import type { SaveOptions } from '../scenarios/save-case.js';
import {
  connectToStack,
  stackSubcommand,
  withStackOptions,
  type StackOptions,
} from '../stack-client.js';
import { asJsonLine, printable } from '../table.js';

type Options = StackOptions & { json?: boolean };

function print(suite: Suite, { json }: Options): Promise<void> {
  if (json) return printLines([asJsonLine(suite)]);
  const { uploaded, scenarios, files, isRequired } = suite;
  const lines = [
    uploaded
      ? `Scenarios: ${scenarios}, uploaded by ${uploaded.name} on ${uploaded.at.slice(0, 10)}.`
      : 'No suite has been uploaded.',
    ...files.map(({ name }) => `  ${name}`),
    isRequired
      ? 'A publication has to pass the suite.'
      : 'Publishing does not need it until goLive.requireSuite is set.',
  ];
  return printLines(lines.map((line) => `${printable(line)}\n`));
}

async function upload(place: string, options: Options): Promise<void> {
  const { parseSuite } = await import('@makegood/scenarios');
  const { readSuite } = await import('../scenarios/suite-files.js');
  const local = readSuite(place);
  // Here, so that every mistake is reported, under the file's own path.
  parseSuite(local);
  const files = local.map(({ name, text }) => ({
    name: path.relative(place, name) || path.basename(name),
    text,
  }));
  await print(
    await connectToStack(options).json<Suite>('PUT', '/v1/suite', { body: { files } }),
    options,
  );
}

export function suiteCommand(): Command {
  const suite = new Command('suite').description('keep the shop\'s scenarios, which "test" runs');
  stackSubcommand(suite, 'show', 'show the uploaded suite', true).action(async (options: Options) =>
    print(await connectToStack(options).json<Suite>('GET', '/v1/suite'), options),
  );
  stackSubcommand(suite, 'upload', 'replace the suite that a publication may have to pass')
    .argument('<dir>', 'a folder of YAML scenarios, or one file')
    .action(upload);
  withStackOptions(suite.command('save'))
    .description('turn a real case into a scenario, with personal details removed')
    .argument('<case>', "the case's id")
    .option('--out <file>', 'a new file to write (default: print it)')
    .option('--name <name>', "the scenario's name")
    .option('--remove <words...>', 'more words or phrases to take out')
    .option('--classifier <file>', 'the classifier of a shop that has trained its own')
    .action(async (caseId: string, options: SaveOptions) => {
      const { saveCase } = await import('../scenarios/save-case.js');
      await saveCase(caseId, options);
    });
  suite
    .command('schema')
    .description("print a scenario file's JSON Schema, for an editor")
    .action(async () => {
      const { scenarioJsonSchema } = await import('@makegood/scenarios');
      console.log(JSON.stringify(scenarioJsonSchema(), null, 2));
    });
  return suite;
}
