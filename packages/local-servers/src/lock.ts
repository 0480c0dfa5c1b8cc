import { randomInt, randomUUID } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makePrivateFolder } from './private-file.js';
import { identityOf } from './process-identity.js';
import { announce, type SetupOptions } from './setup.js';

export interface Lock {
  release(): void;
}

const attempts = 6;

function liveRival(folder: string, ownClaim: string): number | undefined {
  for (const claim of readdirSync(folder)) {
    const [, pid, identity] = /^(\d+)_([^_]+)_/.exec(claim) ?? [];
    if (claim === ownClaim || pid === undefined) continue;
    if (identityOf(Number(pid)) === identity) return Number(pid);
    rmSync(path.join(folder, claim), { force: true });
  }
  return undefined;
}

/**
 * A lock that ends with its holder. Each contender files a claim and then looks for others, so
 * two can never both win; when both see each other, they try again at different times.
 */
export async function tryLock(folder: string): Promise<Lock | { heldBy: number }> {
  const claim = `${process.pid}_${identityOf(process.pid)}_${randomUUID()}`;
  const file = path.join(makePrivateFolder(folder), claim);
  const release = (): void => rmSync(file, { force: true });

  for (let attempt = 1; ; attempt += 1) {
    writeFileSync(file, '');
    const rival = liveRival(folder, claim);
    if (rival === undefined) return { release };
    release();
    if (attempt === attempts) return { heldBy: rival };
    await sleep(randomInt(10, 100));
  }
}

export async function waitForLock(folder: string, options: SetupOptions): Promise<Lock> {
  for (let waited = false; ; waited = true) {
    const lock = await tryLock(folder);
    if ('release' in lock) return lock;
    if (!waited) announce(options, `Waiting for process ${lock.heldBy}, which is installing…`);
    await sleep(500, undefined, { signal: options.signal });
  }
}
