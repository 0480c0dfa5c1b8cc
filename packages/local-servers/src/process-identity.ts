import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** A process that runs, but cannot be told from another with its pid. */
export const unknownIdentity = 'running';

const bootIdFile = '/proc/sys/kernel/random/boot_id';

function identityFromProc(pid: number): string | undefined {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, ticksAfterBoot] = [fields[0], fields[19]];
  const boot = existsSync(bootIdFile) ? readFileSync(bootIdFile, 'utf8').slice(0, 8) : 'boot';
  return state === 'Z' ? undefined : `${boot}-${ticksAfterBoot}`;
}

function identityFromPs(pid: number): string {
  process.kill(pid, 0);
  try {
    const args = ['-o', 'lstart=', '-p', String(pid)];
    const started = execFileSync('/bin/ps', args, { encoding: 'utf8', env: { TZ: 'UTC' } });
    return started.replace(/[^A-Za-z0-9]/g, '') || unknownIdentity;
  } catch {
    return unknownIdentity;
  }
}

/**
 * Tells a process from a later one with the same pid, by when it started. Undefined once it has
 * ended, even while it lingers as a zombie, as it does in a container with no init.
 */
export function identityOf(pid: number): string | undefined {
  try {
    return existsSync('/proc/self/stat') ? identityFromProc(pid) : identityFromPs(pid);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM' ? unknownIdentity : undefined;
  }
}

export function isRunning(pid: number): boolean {
  return identityOf(pid) !== undefined;
}
