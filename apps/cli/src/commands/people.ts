import type { AddedPerson, Limits, Person, SignInLink } from '@makegood/contracts';
import { Command, Option } from 'commander';
import { CommandError } from '../command-error.js';
import { printLines } from '../print-lines.js';
import {
  connectToStack,
  stackSubcommand,
  type StackClient,
  type StackOptions,
} from '../stack-client.js';
import { asJsonLine, asTable, printable } from '../table.js';
import { addressOf } from './console.js';

type Options = StackOptions & { json?: boolean };

interface Settings {
  name: string;
  role: string;
  senior?: boolean;
  limit?: string[];
  slackUser?: string;
}

const route = '/v1/people';

async function limitsOf(given: string[] | undefined): Promise<Limits> {
  if (!given) return null;
  const { parseMajorUnits } = await import('@makegood/money');
  const limits: Record<string, number> = {};
  for (const text of given) {
    const [, currency = '', amount = ''] = /^([A-Z]{3})=(.*)$/.exec(text.toUpperCase()) ?? [];
    const amountMinor = parseMajorUnits(amount, currency);
    if (amountMinor === null) throw new CommandError('--limit must look like USD=500.00.');
    if (currency in limits) throw new CommandError(`--limit names ${currency} twice.`);
    limits[currency] = amountMinor;
  }
  return limits;
}

async function routeOf(stack: StackClient, who: string): Promise<string> {
  const wanted = who.trim().toLowerCase();
  const people = await stack.list<Person>(route);
  const person = people.find(({ id, email }) => id === wanted || email === wanted);
  if (!person) throw new CommandError(`Nobody has the address or id ${printable(who)}.`);
  return `${route}/${person.id}`;
}

function describeLink(stack: StackClient, link: SignInLink): string {
  return `This link signs them in once, until ${link.expiresAt}:\n${addressOf(stack, link)}\n`;
}

async function list(options: Options): Promise<void> {
  const people = await connectToStack(options).list<Person>(route);
  const { describeMoney } = await import('@makegood/money');
  const rows = people.map(({ email, name, role, senior, limits, slackUserId, disabled }) => [
    email,
    name,
    senior && role === 'reviewer' ? 'senior reviewer' : role,
    limits === null
      ? 'unlimited'
      : Object.entries(limits)
          .map(([currency, amountMinor]) => describeMoney(amountMinor, currency))
          .join(', '),
    slackUserId ?? '',
    disabled ? 'disabled' : 'active',
  ]);
  const table =
    rows.length > 0
      ? asTable([['email', 'name', 'role', 'limits', 'slack', 'state'], ...rows])
      : 'Nobody has an account yet. Add someone with "makegood people add".\n';
  await printLines([options.json ? asJsonLine(people) : table]);
}

async function add(email: string, options: Options & Settings): Promise<void> {
  const { name, role, senior, slackUser: slackUserId } = options;
  const body = { email, name, role, senior, slackUserId, limits: await limitsOf(options.limit) };
  const stack = connectToStack(options);
  const added = await stack.json<AddedPerson>('POST', route, { body });
  const text = `Added ${printable(added.email)} as ${role}. ${describeLink(stack, added.signInLink)}`;
  await printLines([options.json ? asJsonLine(added) : text]);
}

async function link(who: string, options: Options): Promise<void> {
  const stack = connectToStack(options);
  const issued = await stack.json<SignInLink>('POST', `${await routeOf(stack, who)}/links`);
  await printLines([options.json ? asJsonLine(issued) : describeLink(stack, issued)]);
}

async function setDisabled(who: string, disabled: boolean, options: Options): Promise<void> {
  const stack = connectToStack(options);
  const body = { disabled };
  const person = await stack.json<Person>('PATCH', await routeOf(stack, who), { body });
  const text = `${disabled ? 'Disabled' : 'Enabled'} ${printable(person.email)}.\n`;
  await printLines([options.json ? asJsonLine(person) : text]);
}

export function peopleCommand(): Command {
  const command = new Command('people').description(
    "manage who can sign in to the console; needs an admin's token from the shops file",
  );
  stackSubcommand(command, 'list', 'list them', true).action(list);
  stackSubcommand(command, 'add', 'add someone, and print their sign-in link')
    .argument('<email>')
    .requiredOption('--name <name>', 'as colleagues see it')
    .addOption(
      new Option('--role <role>', 'what they may do')
        .choices(['admin', 'reviewer', 'auditor'])
        .makeOptionMandatory(),
    )
    .option('--senior', 'may decide what others have passed on')
    .option(
      '--limit <CURRENCY=amount>',
      'the most they may approve on an order, such as USD=500.00; repeat it for each currency',
      (limit: string, earlier?: string[]) => [...(earlier ?? []), limit],
    )
    .option('--slack-user <id>', 'their Slack member id')
    .action(add);

  const about = (name: string, description: string): Command =>
    stackSubcommand(command, name, description).argument('<person>', 'an address or an id');
  about('link', 'print a new sign-in link, which voids the earlier one').action(link);
  about('disable', 'end their sessions, and stop their keys').action((who, options) =>
    setDisabled(who, true, options),
  );
  about('enable', 'let them in again').action((who, options) => setDisabled(who, false, options));
  return command;
}
