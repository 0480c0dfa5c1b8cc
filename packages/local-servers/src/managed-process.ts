import { spawn, type ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Socket } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makePrivateFolder } from './private-file.js';
import { SetupError } from './setup.js';

export interface ProcessSpec {
  name: string;
  command: string;
  args: string[];
  /** The whole environment. Nothing is inherited. */
  env: Record<string, string>;
  /** Takes both stdout and stderr. */
  logFile: string;
  isReady(process: ManagedProcess): Promise<boolean> | boolean;
  /** Whether a start that ended with this output is worth repeating shortly. */
  failsForNow?(output: string): boolean;
  stopSignal?: NodeJS.Signals;
  /** What it gets when its parent is killed. By default, SIGKILL. */
  orphanSignal?: NodeJS.Signals;
  user?: { uid: number; gid: number };
  cwd?: string;
  /** A folder that it inherits, open, as descriptor 3. */
  openFolder?: string;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export class StartError extends SetupError {
  constructor(
    readonly spec: ProcessSpec,
    readonly exit: Exit | undefined,
    readonly output: string,
  ) {
    const what = exit
      ? `ended with ${exit.signal ?? `code ${exit.code}`} before it was ready`
      : `was not ready after ${readySeconds} s`;
    const lastLines = output.trimEnd().split('\n').slice(-12).join('\n');
    super(`${spec.name} ${what}. The end of ${spec.logFile}:\n${lastLines}`);
  }
}

const readySeconds = 180;
const stopSeconds = 15;
const repeatSeconds = 30;
const outputBytes = 256 * 1024;

/**
 * A parent that gets SIGKILL can clean nothing up, but its pipes close. A shell waits on such a
 * pipe and then signals the child, unless it first reads a line that says the child has ended.
 */
function tieToParent(child: ChildProcess, signal: NodeJS.Signals): void {
  const script = 'read -r ended || { kill -s "$1" "$2"; kill -s CONT "$2"; }';
  const args = ['-c', script, 'makegood-watchdog', signal.slice(3), String(child.pid)];
  const watchdog = spawn('/bin/sh', args, {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    env: {},
  });
  // Without its watchdog the child still runs, and is still stopped in the ordinary way.
  watchdog.on('error', () => undefined).unref();
  (watchdog.stdin as Socket).on('error', () => undefined).unref();
  child.once('exit', () => watchdog.stdin.end('\n'));
}

/** A long-running child that can be started again as it was, and never outlives its parent. */
export class ManagedProcess extends EventEmitter<{ spawned: []; died: [Exit] }> {
  #child: ChildProcess | undefined;
  #state: 'starting' | 'ready' | 'stopped' = 'stopped';
  #logOffset = 0;

  constructor(readonly spec: ProcessSpec) {
    super();
  }

  /** Of the latest start. */
  get pid(): number {
    if (this.#child?.pid === undefined) throw new Error(`${this.spec.name} was never started`);
    return this.#child.pid;
  }

  get running(): boolean {
    return this.#child?.pid !== undefined && !this.#exit();
  }

  /** Resolves once it is ready. From then on, an end that `stop` did not ask for emits `died`. */
  async start(signal?: AbortSignal): Promise<this> {
    const lastRepeat = Date.now() + repeatSeconds * 1000;
    for (;;) {
      signal?.throwIfAborted();
      try {
        await this.#spawn();
        await this.#becomeReady(signal);
        return this;
      } catch (error) {
        await this.stop();
        const passing = error instanceof StartError && this.spec.failsForNow?.(error.output);
        if (!passing || Date.now() > lastRepeat) throw error;
      }
      await sleep(250);
    }
  }

  /** Asks it to end, and kills it if it does not. */
  async stop(): Promise<void> {
    this.#state = 'stopped';
    const child = this.#child;
    if (!child || !this.running) return;
    const ended = once(child, 'exit');
    child.kill(this.spec.stopSignal ?? 'SIGTERM');
    child.kill('SIGCONT');
    const deadline = setTimeout(() => child.kill('SIGKILL'), stopSeconds * 1000);
    await ended;
    clearTimeout(deadline);
  }

  /** The end of what the latest start has written. */
  output(): string {
    const log = openSync(this.spec.logFile, 'a+', 0o600);
    try {
      const buffer = Buffer.alloc(outputBytes);
      const from = Math.max(this.#logOffset, fstatSync(log).size - outputBytes);
      return buffer.toString('utf8', 0, readSync(log, buffer, 0, outputBytes, from));
    } finally {
      closeSync(log);
    }
  }

  #exit(): Exit | undefined {
    const code = this.#child?.exitCode ?? null;
    const signal = this.#child?.signalCode ?? null;
    return code === null && signal === null ? undefined : { code, signal };
  }

  async #spawn(): Promise<void> {
    const { name, command, args, env, cwd, user, logFile, openFolder, orphanSignal } = this.spec;
    makePrivateFolder(path.dirname(logFile));
    const log = openSync(logFile, 'a', 0o600);
    const inherited = openFolder ? [openSync(openFolder, 'r')] : [];
    this.#logOffset = fstatSync(log).size;
    this.#state = 'starting';
    try {
      // Detached, so that Ctrl-C reaches only the parent, which stops its children in order.
      const child = spawn(command, args, {
        env,
        cwd,
        ...user,
        detached: true,
        stdio: ['ignore', log, log, ...inherited],
      });
      if (child.pid === undefined) await once(child, 'spawn');
      this.#child = child;
      tieToParent(child, orphanSignal ?? 'SIGKILL');
      child.once('exit', (code, signal) => {
        if (this.#state === 'ready') this.emit('died', { code, signal });
      });
    } catch (error) {
      throw new SetupError(`${name} could not be started: ${(error as Error).message}`);
    } finally {
      for (const descriptor of [log, ...inherited]) closeSync(descriptor);
    }
    this.emit('spawned');
  }

  async #becomeReady(signal?: AbortSignal): Promise<void> {
    const deadline = Date.now() + readySeconds * 1000;
    for (;;) {
      const ready = await this.spec.isReady(this);
      signal?.throwIfAborted();
      if (this.#exit() || Date.now() > deadline) {
        throw new StartError(this.spec, this.#exit(), this.output());
      }
      if (ready) break;
      await sleep(100);
    }
    if (this.#state === 'starting') this.#state = 'ready';
  }
}
