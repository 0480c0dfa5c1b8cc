import type { DeadLetter, ServiceName } from '@makegood/contracts';
import { Command } from 'commander';
import { CommandError } from '../command-error.js';
import {
  connectToStack,
  withStackOptions,
  type StackClient,
  type StackOptions,
} from '../stack-client.js';

type Listed = DeadLetter & { service: ServiceName };

interface Options extends StackOptions {
  service?: string;
  json?: boolean;
  all?: boolean;
}

function listPath(service: ServiceName): string {
  return `/v1/services/${service}/dead-letters`;
}

async function lettersOf(client: StackClient, service: ServiceName): Promise<Listed[]> {
  const letters = await client.list<DeadLetter>(listPath(service));
  return letters.map((letter) => ({ service, ...letter }));
}

/** Oldest first. A service that is down is reported, and hides no other's letters. */
async function gather(client: StackClient, { service }: Options): Promise<Listed[]> {
  const { serviceNames } = await import('@makegood/contracts');
  const asked = serviceNames.filter((name) => service === undefined || name === service);
  if (asked.length === 0)
    throw new CommandError(`--service must be one of ${serviceNames.join(', ')}.`);

  const results = await Promise.allSettled(asked.map((name) => lettersOf(client, name)));
  const failures = results.flatMap((result) =>
    result.status === 'rejected' ? [result.reason as Error] : [],
  );
  if (failures.length === asked.length) throw failures[0];
  for (const { message } of failures) {
    console.error(message);
    process.exitCode = 1;
  }
  return results
    .flatMap((result) => (result.status === 'fulfilled' ? result.value : []))
    .sort((a, b) => a.failedAt.localeCompare(b.failedAt));
}

/** An error may quote outside text, which must not steer the terminal. */
function plain(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

function describe({ id, service, name, subject, attempts, failedAt, error }: Listed): string {
  const tries = attempts === 1 ? '1 attempt' : `${attempts} attempts`;
  return [
    `${id}  ${service}  ${name}`,
    `  ${subject}, ${tries}, the last at ${failedAt}`,
    `  ${error}`,
  ]
    .map(plain)
    .join('\n');
}

async function list(options: Options): Promise<void> {
  const letters = await gather(connectToStack(options), options);
  for (const letter of letters)
    console.log(options.json ? JSON.stringify(letter) : describe(letter));
  if (letters.length === 0 && !options.json && !process.exitCode) console.log('No dead letters.');
}

async function redrive(given: string[], options: Options): Promise<void> {
  if (given.length > 0 === Boolean(options.all))
    throw new CommandError('Give either ids or --all.');
  const ids = given.map((id) => id.toLowerCase());
  const client = connectToStack(options);
  const letters = await gather(client, options);
  const unknown = ids.filter((id) => !letters.some((letter) => letter.id === id));
  if (unknown.length > 0) {
    throw new CommandError(
      `No dead letter has the id ${unknown.join(', ')}; nothing was redriven.`,
    );
  }

  for (const { id, service, name } of letters.filter(({ id }) => options.all || ids.includes(id))) {
    await client.fetch('POST', `${listPath(service)}/${id}/redrive`);
    console.log(plain(`Redriven: ${id}  ${service}  ${name}`));
  }
  if (letters.length === 0 && !process.exitCode) console.log('No dead letters.');
}

function subcommand(name: string, description: string): Command {
  return withStackOptions(new Command(name).description(description)).option(
    '--service <name>',
    "only this service's",
  );
}

export function deadLettersCommand(): Command {
  const listing = subcommand('list', "list the shop's dead letters, oldest first")
    .option('--json', 'print a line of JSON for each')
    .action(list);
  const redriving = subcommand('redrive', 'have dead letters handled again, with fresh attempts')
    .argument('[ids...]', 'as the list shows them')
    .option('--all', 'every dead letter')
    .action(redrive);

  return new Command('dead-letters')
    .description("see and redrive the messages that kept failing; needs an admin's token")
    .addCommand(listing, { isDefault: true })
    .addCommand(redriving);
}
