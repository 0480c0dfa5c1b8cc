import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  documentNameSchema,
  maxDocumentBytes,
  type DocumentVersion,
  type KnowledgeDocument,
  type KnowledgeResults,
  type Passage,
  type Upload,
} from '@makegood/contracts';
import { Command, Option } from 'commander';
import { CommandError } from '../command-error.js';
import { count } from '../number-options.js';
import { printLines } from '../print-lines.js';
import {
  connectToStack,
  stackSubcommand,
  type StackClient,
  type StackOptions,
} from '../stack-client.js';
import { readOperatorFile } from '../stack/operator-files.js';
import { asJsonLine, asTable, printable } from '../table.js';

type Options = StackOptions & { json?: boolean };

const route = '/v1/knowledge';
const pollMs = 250;
const maxWaitMs = 300_000;

const mediaTypes: Record<string, string> = {
  '.htm': 'text/html',
  '.html': 'text/html',
  '.markdown': 'text/markdown',
  '.md': 'text/markdown',
};

/** "Return Policy.pdf" becomes "return-policy". */
function nameFor(file: string, given: string | undefined): string {
  const derived = path
    .parse(file)
    .name.normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9_]+/g, '-')
    .replace(/^-|-$/g, '');
  const { data, error } = documentNameSchema.safeParse(given ?? derived);
  if (data !== undefined) return data;
  throw new CommandError(`The document's name ${error?.issues[0]?.message}. Give one with --name.`);
}

async function onceIndexed(stack: StackClient, upload: Upload): Promise<DocumentVersion> {
  const deadline = Date.now() + maxWaitMs;
  let latest: DocumentVersion = upload;
  while (latest.state === 'indexing') {
    if (Date.now() > deadline) {
      throw new CommandError('It is still indexing. "makegood knowledge list" shows how it ends.');
    }
    await sleep(pollMs);
    const { versions } = await stack.json<KnowledgeDocument>('GET', `${route}/${upload.document}`);
    latest = versions.find(({ version }) => version === upload.version) ?? latest;
  }
  return latest;
}

async function upload(
  file: string,
  options: Options & { name?: string; audience?: string },
): Promise<void> {
  const name = nameFor(file, options.name);
  const body = readOperatorFile(file);
  if (body.length > maxDocumentBytes) {
    throw new CommandError(`${file} is larger than ${maxDocumentBytes / 1024 / 1024} MB.`);
  }
  const stack = connectToStack(options);
  const query = options.audience ? `?audience=${options.audience}` : '';
  const mediaType = mediaTypes[path.extname(file).toLowerCase()] ?? 'application/octet-stream';
  const uploaded = await stack.json<Upload>('PUT', `${route}/${name}${query}`, {
    body,
    headers: { 'content-type': mediaType },
  });

  const indexed = await onceIndexed(stack, uploaded);
  const { version, audience, state, reason } = indexed;
  const which = `Version ${version} of ${name}`;
  if (options.json) await printLines([asJsonLine({ ...indexed, isNew: uploaded.isNew })]);
  if (state === 'failed') throw new CommandError(`${which} failed. ${printable(reason ?? '')}`);
  if (options.json) return;
  await printLines([
    `${which} is ready for ${audience}${uploaded.isNew ? '' : ', and holds this file already'}.\n`,
    `To pin it: makegood publications draft --pin ${name}@${version} --note "..."\n`,
  ]);
}

async function list(options: Options): Promise<void> {
  const documents = await connectToStack(options).list<KnowledgeDocument>(route);
  if (options.json) return printLines([asJsonLine(documents)]);
  const rows = documents.flatMap(({ name, pinnedVersion, versions }) =>
    versions.map(({ version, audience, state, passages, uploaded, reason }) => [
      name,
      String(version),
      audience,
      version === pinnedVersion ? 'ready, pinned' : state,
      String(passages ?? ''),
      uploaded.at.slice(0, 10),
      reason ?? '',
    ]),
  );
  const head = ['DOCUMENT', 'VERSION', 'AUDIENCE', 'STATE', 'PASSAGES', 'UPLOADED', 'REASON'];
  await printLines([rows.length > 0 ? asTable([head, ...rows]) : 'There are no documents.\n']);
}

function describePassage({ document, version, heading, text }: Passage): string {
  const source = `${document}, version ${version}${heading ? `: ${heading}` : ''}`;
  const lines = text.split('\n').map((line) => `  ${line}`.trimEnd());
  return `${[source, ...lines].map(printable).join('\n')}\n\n`;
}

async function search(
  words: string[],
  options: Options & { audience: string; newest?: boolean; limit: number },
): Promise<void> {
  const query = new URLSearchParams({
    q: words.join(' '),
    audience: options.audience,
    versions: options.newest ? 'newest' : 'pinned',
    limit: String(options.limit),
  });
  const address = `${route}/search?${query.toString()}`;
  const results = await connectToStack(options).json<KnowledgeResults>('GET', address);
  if (options.json) return printLines([asJsonLine(results)]);
  const nothing = options.newest
    ? 'Nothing was found.\n'
    : 'Nothing was found in the pinned versions. --newest searches the newest.\n';
  await printLines([
    ...(results.passages.length > 0 ? results.passages.map(describePassage) : [nothing]),
    ...results.contradictions.map(
      ({ explanation }) => `Contradiction: ${printable(explanation)}\n`,
    ),
  ]);
}

export function knowledgeCommand(): Command {
  const command = new Command('knowledge').description(
    "upload, list and search the shop's documents",
  );
  const audience = (description: string): Option =>
    new Option('--audience <audience>', description).choices(['staff', 'customers']);

  stackSubcommand(command, 'list', 'list the documents, with their versions', true).action(list);
  stackSubcommand(command, 'upload', 'make a new version, and wait until it is indexed')
    .argument('<file>', 'Markdown, text, HTML or PDF, up to 20 MB')
    .option('--name <name>', "the document's; by default, from the file's")
    .addOption(audience('to whom it may be quoted; by default as before, or staff'))
    .action(upload);
  stackSubcommand(command, 'search', 'search the versions that the publication in force pins')
    .argument('<words...>')
    .addOption(audience('search as for them; staff find every document').default('staff'))
    .option('--newest', "search each document's newest ready version instead")
    .option('--limit <count>', 'at most this many passages', count, 5)
    .action(search);
  return command;
}
