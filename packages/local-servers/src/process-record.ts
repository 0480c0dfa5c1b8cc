import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ManagedProcess } from './managed-process.js';
import { writePrivateFile } from './private-file.js';
import { identityOf, unknownIdentity } from './process-identity.js';

interface Entry {
  name: string;
  pid: number;
  identity: string;
  stopSignal: NodeJS.Signals;
}

const graceMs = 10_000;

/** Notes which processes are ours, so that the next start can end any that outlived us. */
export function recordProcesses(file: string, processes: ManagedProcess[]): void {
  const entries = processes
    .filter(({ running }) => running)
    .map(({ pid, spec }) => ({
      name: spec.name,
      pid,
      identity: identityOf(pid),
      stopSignal: spec.stopSignal ?? 'SIGTERM',
    }));
  writePrivateFile(file, JSON.stringify(entries));
}

function readEntries(file: string): Entry[] {
  if (!existsSync(file)) return [];
  try {
    const entries: unknown = JSON.parse(readFileSync(file, 'utf8'));
    return Array.isArray(entries) ? (entries as Entry[]) : [];
  } catch {
    return [];
  }
}

/** A pid alone proves nothing: by now it may belong to someone else's process. */
function isStillThere({ pid, identity }: Entry): boolean {
  if (!identity || identity === unknownIdentity) return false;
  return pid > 1 && identityOf(pid) === identity;
}

function signal(entry: Entry, name: NodeJS.Signals): void {
  try {
    if (isStillThere(entry)) process.kill(entry.pid, name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

async function end(entry: Entry): Promise<void> {
  signal(entry, entry.stopSignal);
  signal(entry, 'SIGCONT');
  const deadline = Date.now() + graceMs;
  while (isStillThere(entry)) {
    if (Date.now() > deadline) signal(entry, 'SIGKILL');
    await sleep(50);
  }
}

/** Ends the recorded processes that still run, and gives back their names. */
export async function endLeftovers(file: string): Promise<string[]> {
  const leftovers = readEntries(file).filter(isStillThere);
  await Promise.all(leftovers.map(end));
  return leftovers.map(({ name }) => name);
}
