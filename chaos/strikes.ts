import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../test/support/eventually.js';
import type { PrivateStack } from '../test/support/stack.js';
import type { Customers } from './customers.js';
import { executors, type Place, type Strike } from './plan.js';
import type { Story } from './stories.js';

/** A job's lock lasts 10 s, and stalled jobs are looked for every 5 s. */
export const pastEveryLockMs = 17_000;

async function wipeRedis(url: string): Promise<void> {
  const { hostname, port, password } = new URL(url);
  const socket = connect(Number(port), hostname);
  await once(socket, 'connect');
  socket.write(`AUTH ${password}\r\nFLUSHALL\r\nQUIT\r\n`);
  const answers: string[] = [];
  for await (const line of createInterface(socket)) answers.push(line);
  if (answers[1] !== '+OK') throw new Error(`Redis was not wiped: ${answers.join(' ')}`);
}

/** Carries strikes out on the run's own stack. */
export class Striker {
  kills = 0;
  private readonly frozen = new Set<number>();

  constructor(
    private readonly stack: PrivateStack,
    private readonly customers: Customers,
  ) {}

  /** Calls `onAimed` at the moment of the blow, and resolves when the blow is over. */
  async strike(strike: Strike, onAimed: () => void): Promise<void> {
    if (!('bait' in strike)) onAimed();
    switch (strike.kind) {
      case 'kill':
        return this.kill(strike.victims);
      case 'kill_at_provider': {
        const release = await this.holdAtProvider(strike.bait, strike.at);
        onAimed();
        await this.kill(executors);
        return release();
      }
      case 'freeze_at_provider':
        return this.freezeAtProvider(strike.bait, strike.at, onAimed);
      case 'freeze':
        this.freeze(strike.victim);
        await sleep(pastEveryLockMs);
        return this.thaw();
      case 'crash_server':
        return this.stack.kill(strike.server);
      case 'wipe_redis':
        return wipeRedis(this.stack.connection.servers.queueUrl);
      case 'forget_keys':
        await this.stack.sandbox.call('POST', '/keys/forget', {});
    }
  }

  thaw(): void {
    for (const pid of this.frozen) process.kill(pid, 'SIGCONT');
    this.frozen.clear();
  }

  private freeze(name: string): void {
    const pid = this.stack.pidOf(name);
    process.kill(pid, 'SIGSTOP');
    this.frozen.add(pid);
  }

  private async kill(victims: readonly string[]): Promise<void> {
    await Promise.all(victims.map((name) => this.stack.kill(name)));
    this.kills += victims.length;
  }

  /** The second executor sleeps until the first has the bait, and then has to take it over. */
  private async freezeAtProvider(bait: Story, at: Place, onAimed: () => void): Promise<void> {
    const [holder, heir] = executors;
    this.freeze(heir);
    const release = await this.holdAtProvider(bait, at);
    this.thaw();
    this.freeze(holder);
    onAimed();
    await release();
    await sleep(pastEveryLockMs);
    this.thaw();
  }

  /** Resolves once the provider holds an executor's call about the bait. */
  private async holdAtProvider(bait: Story, at: Place): Promise<() => Promise<void>> {
    const { sandbox } = this.stack;
    const place = { orderId: bait.orderId, at };
    const pause = `/pauses/${(await sandbox.call<{ id: string }>('POST', '/pauses', place)).id}`;
    await this.customers.play(bait);
    await eventually(
      async () => {
        const { reached } = await sandbox.call<{ reached: boolean }>('GET', `${pause}?wait=10000`);
        if (!reached) throw new Error(`The refund of ${bait.orderId} never came to ${at}.`);
      },
      { timeoutMs: 240_000, everyMs: 0 },
    );
    return () => sandbox.call<void>('DELETE', pause);
  }
}
