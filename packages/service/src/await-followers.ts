import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from './problem.js';

const patienceMs = 8000;

/** A change is acknowledged only once it is in force. `behind` names the services that lack it. */
export async function awaitFollowers(behind: () => Promise<string[]>): Promise<void> {
  const giveUpAt = Date.now() + patienceMs;
  for (;;) {
    const services = await behind();
    if (services.length === 0) return;
    if (Date.now() > giveUpAt) {
      throw new Refusal(
        503,
        `The change is saved, but not yet in force at: ${services.join(', ')}.`,
      );
    }
    await sleep(25);
  }
}
