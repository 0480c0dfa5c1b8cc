import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { waitForLock } from './lock.js';
import type { SetupOptions } from './setup.js';

export function cacheFolder(): string {
  const { MAKEGOOD_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  if (MAKEGOOD_CACHE_DIR) return path.resolve(MAKEGOOD_CACHE_DIR);
  // Root's Postgres runs as another user, who could not reach programs in root's home.
  if (process.platform === 'linux' && process.getuid?.() === 0) return '/var/cache/makegood';
  if (XDG_CACHE_HOME) return path.resolve(XDG_CACHE_HOME, 'makegood');
  const caches = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
  return path.join(homedir(), caches, 'makegood');
}

/** The entry's folder, once it has been filled to the end. */
export function cached(entry: string): string | undefined {
  const folder = path.join(cacheFolder(), entry);
  return existsSync(path.join(folder, '.complete')) ? folder : undefined;
}

/** Fills the folder in place, since a conda prefix cannot be moved. The caller holds the lock. */
export async function fillCache(
  entry: string,
  fill: (folder: string) => Promise<unknown>,
): Promise<string> {
  const folder = path.join(cacheFolder(), entry);
  rmSync(folder, { recursive: true, force: true });
  await fill(folder);
  writeFileSync(path.join(folder, '.complete'), '');
  return folder;
}

/** One install at a time on a machine: package managers do not share their caches well. */
export async function whileInstalling<T>(
  options: SetupOptions,
  work: () => Promise<T>,
): Promise<T> {
  mkdirSync(cacheFolder(), { recursive: true });
  const lock = await waitForLock(path.join(cacheFolder(), 'lock'), options);
  try {
    return await work();
  } finally {
    lock.release();
  }
}
