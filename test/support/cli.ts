import { execFile } from 'node:child_process';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '../..');
export const makegood = path.join(root, 'apps/cli/bin/makegood.js');

const harmless = ['MAKEGOOD_CACHE_DIR', 'MAKEGOOD_INSTALL', 'MAKEGOOD_LOG_LEVEL'];

/** Without the developer's own database, model, collector or token, which a test must never reach. */
export function cliEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(MAKEGOOD|OTEL)_/.test(name) || harmless.includes(name),
  );
  return { ...(Object.fromEntries(inherited) as Record<string, string>), ...extra };
}

export interface CliResult {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the built command to its end. */
export function runCli(args: string[], env?: Record<string, string>): Promise<CliResult> {
  const options = { env: cliEnvironment(env), maxBuffer: 64 * 1024 * 1024, timeout: 240_000 };
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [makegood, ...args], options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
  });
}
