import { lchownSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { runProgram } from './run-program.js';
import { SetupError } from './setup.js';

export interface Account {
  uid: number;
  gid: number;
}

/** Postgres refuses to run as root. Any other user runs it as themselves. */
export async function postgresAccount(): Promise<Account | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  for (const name of ['postgres', 'nobody']) {
    const ids = await runProgram('/usr/bin/id', [name]).catch(() => '');
    const [, uid, gid] = /uid=(\d+).* gid=(\d+)/.exec(ids) ?? [];
    if (uid && gid) return { uid: Number(uid), gid: Number(gid) };
  }
  throw new SetupError(
    'Postgres will not run as root; add a user for it with: useradd -r postgres',
  );
}

/** Also mends a data folder that root has copied, and so come to own. */
export function handOver(folder: string, { uid, gid }: Account): void {
  const inside = readdirSync(folder).map((name) => path.join(folder, name));
  if ([folder, ...inside].every((file) => statSync(file).uid === uid)) return;
  for (const name of ['.', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })]) {
    lchownSync(path.join(folder, name), uid, gid);
  }
}

/**
 * The path by which the account reaches its folder. The folders above it are private to root and
 * must stay so, so on Linux Postgres inherits the folder open, and names it by its descriptor.
 */
export function wayInto(folder: string, account?: Account): { path: string; openFolder?: string } {
  const byDescriptor = account && process.platform === 'linux';
  return byDescriptor ? { path: '/proc/self/fd/3', openFolder: folder } : { path: folder };
}
