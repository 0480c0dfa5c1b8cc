import { existsSync, readFileSync } from 'node:fs';

/**
 * Tells a process from a later one with the same pid, where /proc can. Undefined once it has
 * ended, even while it lingers as a zombie, as it does in a container with no init.
 */
export function identityOf(pid: number): string | undefined {
  try {
    if (!existsSync('/proc/self/stat')) {
      process.kill(pid, 0);
      return 'running';
    }
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const [state, startTime] = [fields[0], fields[19]];
    return state === 'Z' ? undefined : startTime;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM' ? 'running' : undefined;
  }
}

export function isRunning(pid: number): boolean {
  return identityOf(pid) !== undefined;
}
