import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { Command, Option } from 'commander';
import { CommandError } from '../command-error.js';
import { printLines } from '../print-lines.js';
import { connectToStack, withStackOptions, type StackOptions } from '../stack-client.js';

interface Options extends StackOptions {
  timeZone: string;
  separator: string;
  totals: boolean;
  out?: string;
}

const timeoutMs = 600_000;

async function* textOf({ body }: Response): AsyncGenerator<string> {
  // The byte order mark is kept, for Excel.
  const decoder = new TextDecoderStream('utf-8', { ignoreBOM: true });
  try {
    if (body) yield* body.pipeThrough(decoder);
  } catch {
    throw new CommandError('The download broke off, so the month is not complete. Try again.');
  }
}

/** The file gets its name only once it is whole. */
async function save(text: AsyncIterable<string>, path: string): Promise<void> {
  const partial = `${path}.${process.pid}.part`;
  try {
    await pipeline(text, createWriteStream(partial));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    if (error instanceof CommandError) throw error;
    throw new CommandError(
      `--out cannot write ${path} (${(error as NodeJS.ErrnoException).code}).`,
    );
  }
}

async function monthEnd(month: string | undefined, options: Options): Promise<void> {
  const { timeZone, separator, totals, out } = options;
  const query = new URLSearchParams({ timeZone, separator, totals: String(totals) });
  if (month !== undefined) query.set('month', month);
  const path = `/v1/reports/month-end?${query.toString()}`;
  const answer = await connectToStack(options).fetch('GET', path, { timeoutMs });
  if (!answer.headers.get('content-type')?.startsWith('text/csv')) {
    throw new CommandError('The answer is not CSV; is that address a Makegood stack?');
  }

  await (out === undefined ? printLines(textOf(answer)) : save(textOf(answer), out));
  if (answer.headers.get('content-disposition')?.includes('-so-far.csv')) {
    process.stderr.write('The month is not over, so these figures will still change.\n');
  }
}

export function monthEndCommand(): Command {
  const separator = new Option('--separator <name>', 'with semicolons, decimals get a comma');
  return withStackOptions(new Command('month-end'))
    .description("write a month's refunds, and what was approved but unpaid at its end, as CSV")
    .argument('[month]', 'such as 2026-11 (default: the last month that has ended)')
    .option('--time-zone <name>', 'where the month begins and ends, such as Europe/Berlin', 'UTC')
    .addOption(separator.choices(['comma', 'semicolon']).default('comma'))
    .option('--no-totals', 'leave out the totals per currency')
    .option('--out <file>', 'write to this file, and not to standard output')
    .action(monthEnd);
}
