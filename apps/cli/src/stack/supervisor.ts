import { setTimeout as sleep } from 'node:timers/promises';
import { StartError, type Exit, type ManagedProcess } from '@makegood/local-servers';
import { CommandError } from '../command-error.js';

export interface SupervisorOptions {
  announce(message: string): void;
  /** A process was added, or has a new pid. */
  onChange(): void;
}

const configErrorExitCode = 78;
const firstDelayMs = 100;
const longestDelayMs = 10_000;
/** A process that lived this long was not crashing in a loop, so its backoff starts over. */
const steadyAfterMs = 5000;

function wordsOf(line: string): string {
  try {
    const { msg } = JSON.parse(line) as { msg?: unknown };
    return typeof msg === 'string' ? msg : line;
  } catch {
    return line;
  }
}

function refusal(child: ManagedProcess): CommandError {
  const lines = child.output().trimEnd().split('\n');
  const fatal = lines.filter((line) => /"level":(60|"fatal")/.test(line));
  const message = (fatal.length > 0 ? fatal : lines.slice(-12)).map(wordsOf).join('\n');
  return new CommandError(`${child.spec.name} cannot run with its settings:\n${message}`);
}

function isRefusal(error: unknown): boolean {
  return error instanceof StartError && error.exit?.code === configErrorExitCode;
}

/** As by a reload or an operator's `kill`, which says nothing about the next start. */
function wasToldToEnd({ code, signal }: Exit): boolean {
  return code === 0 || signal === 'SIGKILL' || signal === 'SIGTERM';
}

/** Keeps processes running until it is told to stop, or until a restart could not help. */
export class Supervisor {
  readonly #tiers: ManagedProcess[][] = [];
  readonly #restarts = new Set<Promise<void>>();
  readonly #ending = new AbortController();
  #failure: Error | undefined;

  constructor(private readonly options: SupervisorOptions) {}

  /** Aborted once the stack is to end. */
  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  /** Why it is ending, unless it was asked to. */
  get failure(): Error | undefined {
    return this.#failure;
  }

  get processes(): ManagedProcess[] {
    return this.#tiers.flat();
  }

  /** The first cause counts. What fails after it is only its echo. */
  end(failure?: Error): void {
    if (this.signal.aborted) return;
    this.#failure = failure;
    this.#ending.abort();
  }

  /** Takes over a process that is ready. Higher tiers are stopped first. */
  adopt(child: ManagedProcess, tier: number): void {
    this.#watch(child, tier);
    this.#changed();
  }

  async start(child: ManagedProcess, tier: number): Promise<void> {
    this.#watch(child, tier);
    try {
      await child.start(this.signal);
    } catch (error) {
      throw isRefusal(error) ? refusal(child) : error;
    }
  }

  /** Waits for every task even when one fails, so that none starts a process after the stop. */
  async together(tasks: Promise<unknown>[]): Promise<void> {
    await Promise.all(tasks.map((task) => task.catch((error: Error) => this.end(error))));
    this.signal.throwIfAborted();
  }

  async stopAll(): Promise<void> {
    this.end();
    await Promise.all(this.#restarts);
    for (const tier of this.#tiers.filter(Boolean).reverse()) {
      await Promise.all(tier.map((child) => child.stop()));
    }
  }

  #changed(): void {
    try {
      this.options.onChange();
    } catch (error) {
      // A full disk must not keep a service from coming back.
      this.options.announce(`The pids could not be written down: ${(error as Error).message}`);
    }
  }

  #watch(child: ManagedProcess, tier: number): void {
    (this.#tiers[tier] ??= []).push(child);
    let delayMs = firstDelayMs;
    let readyAt = 0;
    const nextDelayMs = (): number => {
      const delay = delayMs;
      delayMs = Math.min(delayMs * 2, longestDelayMs);
      return delay;
    };

    child.on('spawned', () => this.#changed());
    child.on('died', (exit) => {
      if (exit.code === configErrorExitCode) return this.end(refusal(child));
      if (wasToldToEnd(exit) || Date.now() - readyAt > steadyAfterMs) delayMs = firstDelayMs;
      const restart = this.#restart(child, exit, nextDelayMs).then(() => {
        readyAt = Date.now();
        this.#restarts.delete(restart);
      });
      this.#restarts.add(restart);
    });
  }

  async #restart(child: ManagedProcess, exit: Exit, nextDelayMs: () => number): Promise<void> {
    const { name, logFile } = child.spec;
    let what = `ended with ${exit.signal ?? `code ${exit.code}`}`;
    while (!this.signal.aborted) {
      this.options.announce(`${name} ${what}; starting it again. Its log is ${logFile}`);
      try {
        await sleep(nextDelayMs(), undefined, { signal: this.signal });
        await child.start(this.signal);
        return;
      } catch (error) {
        if (isRefusal(error)) this.end(refusal(child));
        what = 'did not come back';
      }
    }
  }
}
