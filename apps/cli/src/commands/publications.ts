import type {
  CaseView,
  Comparison,
  Controls,
  Publication,
  PublicationSummary,
} from '@makegood/contracts';
import { Command, Option } from 'commander';
import { count } from '../number-options.js';
import { printLines } from '../print-lines.js';
import { connectToStack, stackSubcommand, type StackOptions } from '../stack-client.js';
import { asJsonLine, asTable, printable } from '../table.js';
import { printControls } from './controls.js';
import { changedPins } from './knowledge-pins.js';
import type { DraftOptions } from './publication-draft.js';

type Options = StackOptions & { json?: boolean };

const route = '/v1/publications';

const parts = {
  policy: ({ content }) => content.policy,
  replies: ({ content }) => content.replies,
  model: ({ content }) => content.model ?? '',
  'classify-prompt': ({ content }) => content.prompts.classify,
  'frame-prompt': ({ content }) => content.prompts.frame,
  'investigate-prompt': ({ content }) => content.prompts.investigate,
  knowledge: ({ content }) =>
    content.knowledge.map(({ document, version }) => `${document}@${version}`).join('\n'),
} satisfies Record<string, (publication: Publication) => string>;

function print(options: Options, value: unknown, text: string): Promise<void> {
  return printLines([options.json ? asJsonLine(value) : text]);
}

/** Line ends and tabs stay, so that the text can be saved and edited. */
function asLines(text: string): string {
  return `${text.replace(/\n$/, '').replace(/[^\t\n]+/g, printable)}\n`;
}

function statusOf({ status, needsSignOff, signedOff }: PublicationSummary): string {
  if (status !== 'draft') return status.replace('_', ' ');
  if (needsSignOff) return 'a draft that needs a sign-off';
  return signedOff ? 'a draft that is signed off' : 'a draft';
}

async function list(options: Options & { limit: number }): Promise<void> {
  const publications = await connectToStack(options).list<PublicationSummary>(
    route,
    {},
    options.limit,
  );
  const rows = publications.map((publication) => {
    const { number, drafted, note } = publication;
    return [String(number), statusOf(publication), drafted.at.slice(0, 10), drafted.name, note];
  });
  await print(
    options,
    publications,
    asTable([['NUMBER', 'STATUS', 'DRAFTED', 'BY', 'NOTE'], ...rows]),
  );
}

async function show(
  number: number | undefined,
  options: Options & { part: keyof typeof parts },
): Promise<void> {
  const publication = await connectToStack(options).json<Publication>(
    'GET',
    `${route}/${number ?? 'current'}`,
  );
  await print(options, publication, asLines(parts[options.part](publication)));
}

async function compare(number: number, options: Options & { with?: number }): Promise<void> {
  const path = `${route}/${number}/comparison${options.with ? `?with=${options.with}` : ''}`;
  const comparison = await connectToStack(options).json<Comparison>('GET', path);
  const { from, to } = comparison;
  const diffs = comparison.parts.flatMap(({ part, lines }) => [
    `--- ${from}/${part}`,
    `+++ ${to}/${part}`,
    ...lines,
  ]);
  await print(
    options,
    comparison,
    asLines(diffs.join('\n') || `Publications ${from} and ${to} hold the same.`),
  );
}

async function change(path: string, options: Options, body?: object): Promise<void> {
  const publication = await connectToStack(options).json<Publication>('POST', route + path, {
    body,
  });
  await print(
    options,
    publication,
    `Publication ${publication.number} is ${statusOf(publication)}.\n`,
  );
}

async function draft(options: Options & DraftOptions): Promise<void> {
  const { draftFrom } = await import('./publication-draft.js');
  await change(
    '',
    options,
    draftFrom(options, await changedPins(connectToStack(options), options)),
  );
}

async function listCases(number: number, options: Options & { limit: number }): Promise<void> {
  const filters = { publication: String(number), order: 'newest' };
  const cases = await connectToStack(options).list<CaseView>('/v1/cases', filters, options.limit);
  const rows = cases.map(({ id, ticketId, orderRef, state }) => [
    id,
    ticketId,
    orderRef ?? '',
    state,
  ]);
  const table = asTable([['CASE', 'TICKET', 'ORDER', 'STATE'], ...rows]);
  await print(
    options,
    cases,
    rows.length > 0 ? table : `No case has run under publication ${number}.\n`,
  );
}

async function setHeld(number: number, isHeld: boolean, options: Options): Promise<void> {
  const stack = connectToStack(options);
  // A mistyped number must not look like a hold.
  if (isHeld) await stack.json('GET', `${route}/${number}`);
  const { heldPublications } = await stack.json<Controls>('GET', '/v1/controls');
  const others = heldPublications.filter((held) => held !== number);
  const body = { heldPublications: isHeld ? [...others, number] : others };
  await printControls(await stack.json('PUT', '/v1/controls', { body }), options);
}

export function publicationsCommand(): Command {
  const command = new Command('publications').description(
    'draft, compare, publish and roll back the policy, prompts, model and replies',
  );
  const about = (name: string, description: string): Command =>
    stackSubcommand(command, name, description).argument('<number>', "the publication's", count);

  stackSubcommand(command, 'list', 'list them, newest first', true)
    .option('--limit <count>', 'at most this many', count, 100)
    .action(list);
  stackSubcommand(command, 'show', 'print a part of one, to be saved and edited')
    .argument('[number]', 'by default, the one in force', count)
    .addOption(new Option('--part <part>', 'which').choices(Object.keys(parts)).default('policy'))
    .action(show);
  stackSubcommand(command, 'draft', 'make a draft from the one in force; it decides nothing yet')
    .requiredOption('--note <text>', 'what changes, and why')
    .option('--policy <file>', 'a policy file')
    .option('--replies <file>', 'a replies file')
    .option('--model <name>', "a model at the shop's model URL")
    .option('--no-model', 'only the built-in classifier')
    .option('--classify-prompt <file>', "the model's instructions for reading a message")
    .option('--frame-prompt <file>', "the model's instructions for framing a reply")
    .option('--investigate-prompt <file>', "the model's instructions for investigating a case")
    .option('--pin <document...>', 'pin the newest version of a document, or name@version')
    .option('--unpin <document...>', 'stop searching a document')
    .option('--refresh-built-ins', 'take the templates and prompts of this version of Makegood')
    .action(draft);
  about('compare', 'show how one differs from the one in force')
    .option('--with <number>', 'from another', count)
    .action(compare);
  about('sign-off', "agree with someone else's draft").action((number, options) =>
    change(`/${number}/sign-off`, options),
  );
  about('publish', 'put one in force')
    .option('--over <number>', 'the one that has come into force since it was drafted', count)
    .action((number, options) => change(`/${number}/publish`, options, { over: options.over }));
  about('rollback', 'leave the one in force for the one before it').action((from, options) =>
    change('/rollback', options, { from }),
  );
  about('cases', 'list the cases that ran under one, newest first')
    .option('--limit <count>', 'at most this many', count, 100)
    .action(listCases);
  about('hold', 'pay nothing more that was decided under one').action((number, options) =>
    setHeld(number, true, options),
  );
  about('release', 'decide its held refunds afresh, and pay them').action((number, options) =>
    setHeld(number, false, options),
  );
  return command;
}
