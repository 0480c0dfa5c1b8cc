import type {
  RedeliveryReceipt,
  WebhookAttempt,
  WebhookDelivery,
  WebhookEndpoint,
  WebhookEndpointWithSecret,
} from '@makegood/contracts';
import { Command, InvalidArgumentError, Option } from 'commander';
import { CommandError } from '../command-error.js';
import { count } from '../number-options.js';
import { printLines } from '../print-lines.js';
import { connectToStack, idFrom, stackSubcommand, type StackOptions } from '../stack-client.js';
import { asJsonLine, asTable } from '../table.js';

type Options = StackOptions & { json?: boolean };

const route = '/v1/webhook-endpoints';

function pathOf(id: string): string {
  return `${route}/${idFrom(id, 'webhooks')}`;
}

function typeList(text: string): string[] {
  if (text === 'all') return [];
  return text.split(',').map((type) => type.trim());
}

function hours(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number of hours.');
}

function print(options: Options, answer: unknown, text: string): Promise<void> {
  return printLines([options.json ? asJsonLine(answer) : text]);
}

function endpointTable(endpoints: WebhookEndpoint[]): string {
  if (endpoints.length === 0) return 'No endpoints. Add one with: makegood webhooks add ADDRESS\n';
  const rows = endpoints.map(({ id, enabled, gone, pending, failed, url, types }) => [
    id,
    `${enabled ? 'on' : 'off'}${gone ? ' (answered 410)' : ''}`,
    String(pending),
    String(failed),
    url,
    types.join(',') || 'all',
  ]);
  return asTable([['ID', 'STATE', 'PENDING', 'FAILED', 'ADDRESS', 'TYPES'], ...rows]);
}

function describeAttempt(attempt: WebhookAttempt | undefined): string {
  if (!attempt) return '';
  const { status, outcome, latencyMs } = attempt;
  return `${status === null ? outcome.replaceAll('_', ' ') : `answered ${status}`} after ${latencyMs} ms`;
}

function secretLines({ secret, oldSecretExpiresAt }: WebhookEndpointWithSecret): string {
  const overlap = oldSecretExpiresAt ? `The old one signs too until ${oldSecretExpiresAt}.\n` : '';
  return `Its secret, which is not shown again: ${secret}\n${overlap}`;
}

async function list(options: Options): Promise<void> {
  const endpoints = await connectToStack(options).list<WebhookEndpoint>(route);
  await print(options, endpoints, endpointTable(endpoints));
}

async function add(url: string, options: Options & { types?: string[] }): Promise<void> {
  const body = { url, types: options.types };
  const stack = connectToStack(options);
  const added = await stack.json<WebhookEndpointWithSecret>('POST', route, { body });
  await print(options, added, `Added the endpoint ${added.id}.\n${secretLines(added)}`);
}

async function change(id: string, body: object, options: Options): Promise<void> {
  if (Object.values(body).every((value) => value === undefined)) {
    throw new CommandError('Give --address, --types or both.');
  }
  const changed = await connectToStack(options).json<WebhookEndpoint>('PATCH', pathOf(id), {
    body,
  });
  await print(options, changed, endpointTable([changed]));
}

async function remove(id: string, options: Options): Promise<void> {
  const removed = await connectToStack(options).json<WebhookEndpoint>('DELETE', pathOf(id));
  await print(options, removed, `Removed the endpoint ${removed.id}, and its log.\n`);
}

async function rotate(id: string, options: Options & { overlapHours?: number }): Promise<void> {
  const body = { overlapHours: options.overlapHours };
  const path = `${pathOf(id)}/rotation`;
  const stack = connectToStack(options);
  const rotated = await stack.json<WebhookEndpointWithSecret>('POST', path, { body });
  await print(options, rotated, secretLines(rotated));
}

async function ping(id: string, options: Options): Promise<void> {
  const sent = await connectToStack(options).json<WebhookDelivery>('POST', `${pathOf(id)}/ping`);
  if (sent.status !== 'delivered') process.exitCode = 1;
  await print(options, sent, `Ping ${sent.status}: ${describeAttempt(sent.attempts[0])}.\n`);
}

type LogOptions = Options & { status?: string; case?: string; limit: number };

async function deliveries(id: string, options: LogOptions): Promise<void> {
  const { status, case: caseId, limit } = options;
  const filters = { ...(status && { status }), ...(caseId && { caseId }) };
  const path = `${pathOf(id)}/deliveries`;
  const log = await connectToStack(options).list<WebhookDelivery>(path, filters, limit);
  const rows = log.map(({ payload, status, attempts, nextAttemptAt }) => [
    payload.id,
    payload.timestamp,
    payload.type,
    status,
    String(attempts.length),
    describeAttempt(attempts.at(-1)),
    nextAttemptAt ?? '',
  ]);
  const head = ['EVENT', 'TIME', 'TYPE', 'STATUS', 'ATTEMPTS', 'LAST', 'NEXT'];
  await print(options, log, rows.length > 0 ? asTable([head, ...rows]) : 'No deliveries.\n');
}

async function redeliver(
  id: string,
  eventId: string | undefined,
  options: Options & { failed?: true },
): Promise<void> {
  if (Boolean(eventId) === Boolean(options.failed)) {
    throw new CommandError("Give either an event's id or --failed.");
  }
  const body = { eventId, allFailed: options.failed };
  const path = `${pathOf(id)}/redeliveries`;
  const receipt = await connectToStack(options).json<RedeliveryReceipt>('POST', path, { body });
  await print(options, receipt, `Queued again: ${receipt.queued}.\n`);
}

export function webhooksCommand(): Command {
  const command = new Command('webhooks').description(
    "tell the shop's own systems how cases go; needs an admin's token",
  );
  const onEndpoint = (name: string, description: string): Command =>
    stackSubcommand(command, name, description).argument('<id>', "the endpoint's id");
  const types = new Option(
    '--types <list>',
    'such as case.denied,refund.succeeded; or all',
  ).argParser(typeList);
  const status = new Option('--status <status>', 'only these');

  stackSubcommand(command, 'list', 'list the endpoints', true).action(list);
  stackSubcommand(command, 'add', 'add an endpoint, and show its secret once')
    .argument('<address>', 'the URL that receives the POSTs')
    .addOption(types)
    .action(add);
  onEndpoint('change', "change an endpoint's address or types")
    .option('--address <url>', 'the URL that receives the POSTs')
    .addOption(types)
    .action((id, options) => change(id, { url: options.address, types: options.types }, options));
  onEndpoint('disable', 'queue nothing new for it, and hold what is pending').action(
    (id, options) => change(id, { enabled: false }, options),
  );
  onEndpoint('enable', 'send to it again').action((id, options) =>
    change(id, { enabled: true }, options),
  );
  onEndpoint('remove', 'delete an endpoint and its log').action(remove);
  onEndpoint('rotate', 'make a new secret, and show it once')
    .option('--overlap-hours <hours>', 'how long the old one signs too (default: 24)', hours)
    .action(rotate);
  onEndpoint('ping', 'send a test now; exits with 1 unless it is delivered').action(ping);
  onEndpoint('deliveries', 'show its log, newest first')
    .addOption(status.choices(['pending', 'delivered', 'failed']))
    .option('--case <id>', "only this case's")
    .option('--limit <count>', 'at most this many', count, 50)
    .action(deliveries);
  onEndpoint('redeliver', 'send an event again, under the same id')
    .argument('[event]', 'as the log shows it')
    .option('--failed', 'every delivery that has failed')
    .action(redeliver);
  return command;
}
