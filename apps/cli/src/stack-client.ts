import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@makegood/contracts';
import type { Command } from 'commander';
import { CommandError } from './command-error.js';
import { defaultDataDir, readConnection } from './connection.js';
import { printable } from './table.js';

export interface StackOptions {
  url?: string;
  token?: string;
  dataDir?: string;
}

export interface RequestOptions {
  /** Sent as JSON, unless it is bytes. */
  body?: unknown;
  headers?: Record<string, string>;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** The stack answered, with a status of 300 or more. */
export class StackError extends CommandError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** For `catch`: a 404 gives undefined. */
export function unlessMissing(error: unknown): undefined {
  if (error instanceof StackError && error.status === 404) return undefined;
  throw error;
}

const defaultTimeoutMs = 60_000;
const maxPageSize = 200;
/** For one request, over all the waits that the stack asks for. */
const maxWaitSeconds = 300;

/** Adds the options of every command that talks to a stack. */
export function withStackOptions(command: Command): Command {
  return command
    .option('--url <url>', "the stack's public address (or MAKEGOOD_URL)")
    .option('--token <token>', 'an API token (or MAKEGOOD_TOKEN, which other users cannot see)')
    .option('--data-dir <dir>', `the data folder of a local stack (default: ${defaultDataDir})`);
}

/** Adds a subcommand that talks to a stack, and can print JSON. */
export function stackSubcommand(
  parent: Command,
  name: string,
  description: string,
  isDefault = false,
): Command {
  return withStackOptions(parent.command(name, { isDefault }))
    .description(description)
    .option('--json', 'print JSON');
}

/** An id goes into a path, so nothing else may pass for one. */
export function idFrom(given: string, listedBy: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(given)) return given.toLowerCase();
  throw new CommandError(`The id must be one that "makegood ${listedBy} list" prints.`);
}

async function refusal(response: Response, request: string): Promise<StackError> {
  const problem = (await response.json().catch(() => undefined)) as { detail?: unknown } | null;
  const detail = typeof problem?.detail === 'string' ? problem.detail : response.statusText;
  const advice = response.status === 401 ? ' Check --token.' : '';
  const message = `${request} was answered with ${response.status}: ${printable(detail)}${advice}`;
  return new StackError(response.status, message);
}

/** A 429 without `Retry-After` is a limit that waiting does not lift. */
function secondsToWait({ status, headers }: Response): number | undefined {
  const asked = headers.get('retry-after') ?? '';
  return status === 429 && /^\d+$/.test(asked) ? Math.max(1, Number(asked)) : undefined;
}

export class StackClient {
  readonly url: string;
  readonly #token: string;

  constructor(url: string, token: string) {
    const address = URL.canParse(url) ? new URL(url) : undefined;
    if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password) {
      throw new CommandError('--url must look like http://127.0.0.1:4000.');
    }
    this.url = address.origin + address.pathname.replace(/\/+$/, '');
    this.#token = token.trim();
    if (!/^[\x21-\x7e]+$/.test(this.#token)) {
      throw new CommandError('The token holds a space or a character that no token has.');
    }
  }

  /** Resolves for a 2xx answer only. Told to slow down, it waits and asks again. */
  async fetch(method: string, path: string, options: RequestOptions = {}): Promise<Response> {
    for (let waitedSeconds = 0; ;) {
      const response = await this.#send(method, path, options);
      if (response.ok) return response;
      const seconds = secondsToWait(response) ?? Infinity;
      waitedSeconds += seconds;
      if (waitedSeconds > maxWaitSeconds) throw await refusal(response, `${method} ${path}`);
      await response.body?.cancel();
      await sleep(seconds * 1000, undefined, { signal: options.signal });
    }
  }

  async #send(method: string, path: string, options: RequestOptions): Promise<Response> {
    const { body, timeoutMs = defaultTimeoutMs, signal } = options;
    const headers = new Headers({ ...options.headers, authorization: `Bearer ${this.#token}` });
    const isJson = body !== undefined && !(body instanceof Uint8Array);
    if (isJson) headers.set('content-type', 'application/json');
    const deadline = AbortSignal.timeout(timeoutMs);

    try {
      return await fetch(this.url + path, {
        method,
        headers,
        body: isJson ? JSON.stringify(body) : body,
        redirect: 'manual',
        signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (deadline.aborted) {
        throw new CommandError(`${this.url} did not answer within ${timeoutMs / 1000} s.`);
      }
      const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
      const reason = cause?.code ?? cause?.message ?? (error as Error).message;
      throw new CommandError(`${this.url} cannot be reached (${reason}); is the stack running?`);
    }
  }

  async json<T = unknown>(method: string, path: string, options?: RequestOptions): Promise<T> {
    const response = await this.fetch(method, path, options);
    try {
      return (await response.json()) as T;
    } catch {
      throw new CommandError(`${this.url} did not answer with JSON; is it a Makegood stack?`);
    }
  }

  /** Follows a list's cursor to its end, or until it has that many items. */
  async list<T>(path: string, filters: Record<string, string> = {}, most = Infinity): Promise<T[]> {
    const items: T[] = [];
    const query = new URLSearchParams(filters);
    for (;;) {
      query.set('limit', String(Math.min(maxPageSize, most - items.length)));
      const page = await this.json<Page<T>>('GET', `${path}?${query.toString()}`);
      items.push(...page.items);
      if (!page.nextCursor || items.length >= most) return items;
      query.set('cursor', page.nextCursor);
    }
  }
}

/** A local sandbox is spoken to as its admin. That token is never sent to another address. */
export function connectToStack(options: StackOptions): StackClient {
  const { MAKEGOOD_URL, MAKEGOOD_TOKEN } = process.env;
  if (options.url && options.dataDir) throw new CommandError('Give --url or --data-dir, not both.');
  const url = options.url ?? (options.dataDir ? undefined : MAKEGOOD_URL);
  const local = url ? undefined : readConnection(options.dataDir ?? defaultDataDir);
  const token = options.token || MAKEGOOD_TOKEN || local?.tokens?.admin;
  if (!token) throw new CommandError('A token is needed: give --token, or set MAKEGOOD_TOKEN.');
  return new StackClient(url || local?.url || '', token);
}
