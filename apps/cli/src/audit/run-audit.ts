import { mkdir, open, rm, type FileHandle } from 'node:fs/promises';
import path from 'node:path';
import type { BundleScope } from '@makegood/contracts';
import type { Trust, Verdict } from '@makegood/trail';
import { CommandError } from '../command-error.js';
import { chunksOf } from '../json-lines.js';
import { connectToStack, type StackClient } from '../stack-client.js';
import { asJsonLine } from '../table.js';
import { scopeOf, trustOf, type ExportOptions, type VerifyOptions } from './options.js';
import { isWhole, verdictJson, verdictText } from './verdict-text.js';
import { verifyBundle } from './verify-bundle.js';

/** For the whole download. Node itself gives up on a stream that is silent for five minutes. */
const timeoutMs = 24 * 3_600_000;

async function* download(stack: StackClient, scope: BundleScope): AsyncGenerator<Buffer> {
  const { body } = await stack.fetch('POST', '/v1/audit/bundles', { body: scope, timeoutMs });
  try {
    for await (const bytes of (body ?? []) as AsyncIterable<Uint8Array>) {
      yield Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    }
  } catch {
    throw new CommandError(`${stack.url} broke off, which says nothing of the trail; try again.`);
  }
}

function report(verdict: Verdict, trust: Trust, { json }: VerifyOptions, file?: string): void {
  if (json) process.stdout.write(asJsonLine({ file, ...verdictJson(verdict, trust) }));
  else process.stdout.write(`${file ? `Wrote ${file}.\n` : ''}${verdictText(verdict, trust)}`);
  if (!isWhole(verdict)) process.exitCode = 1;
}

export async function runVerify(bundle: string | undefined, options: VerifyOptions): Promise<void> {
  const [scope, trust] = [scopeOf(options), await trustOf(options)];
  if (bundle === undefined) {
    const stack = connectToStack(options);
    const name = `The answer of ${stack.url}`;
    return report(await verifyBundle(name, download(stack, scope), trust), trust, options);
  }
  if (scope.caseId ?? scope.from ?? scope.to) {
    throw new CommandError('A bundle is verified as a whole; leave out --case, --from and --to.');
  }
  report(await verifyBundle(bundle, chunksOf(bundle), trust), trust, options);
}

/** Evidence is never overwritten, and a download that failed leaves no file. */
async function save(file: string, chunks: AsyncIterable<Buffer>): Promise<void> {
  let handle: FileHandle | undefined;
  try {
    await mkdir(path.dirname(file), { recursive: true });
    handle = await open(file, 'wx', 0o600);
    for await (const chunk of chunks) await handle.appendFile(chunk);
  } catch (error) {
    if (handle) await rm(file);
    if (error instanceof CommandError) throw error;
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    const exists = code === 'EEXIST' && syscall === 'open';
    throw new CommandError(
      `${file} ${exists ? 'exists already.' : `cannot be written: ${message}`}`,
    );
  } finally {
    await handle?.close();
  }
}

export async function runExport(options: ExportOptions): Promise<void> {
  const [scope, trust] = [scopeOf(options), await trustOf(options)];
  const stamp = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const file = options.out ?? `${scope.caseId ? `case-${scope.caseId}` : 'trail'}-${stamp}.jsonl`;
  await save(file, download(connectToStack(options), scope));
  report(await verifyBundle(file, chunksOf(path.resolve(file)), trust), trust, options, file);
}
