import type { Retention } from '@makegood/contracts';
import {
  job,
  newOrigin,
  shopSubject,
  type Message,
  type Messaging,
  type Outgoing,
  type Transaction,
} from '@makegood/messaging';
import type { Shops } from '../shops.js';

interface Sweep {
  name: 'expire-cases' | 'expire-imports';
  period: keyof Retention;
  /** Removes one batch of what is older than `before`. True when there may be more. */
  expire(tx: Transaction, cause: Message, before: Date): Promise<boolean>;
}

const hourMs = 3_600_000;

/** A shop has one timer, which commits once however many replicas run it. */
export async function keepSweeping(
  messaging: Messaging,
  shops: Shops,
  sweep: Sweep,
): Promise<void> {
  const { name, period } = sweep;
  const timer = (delayMs: number): Outgoing =>
    job(name, {}, { key: name, at: new Date(Date.now() + delayMs).toISOString() });

  messaging.on(name, async (due) => {
    const days = shops.find(due.shopId)?.retention[period];
    if (days === undefined) return;
    await messaging.committer.commit(due, [], async (tx) => {
      const hasMore = await sweep.expire(tx, due, new Date(Date.now() - days * 24 * hourMs));
      // A new origin, or all of a shop's sweeps would be one endless trace.
      tx.send(newOrigin(due.shopId, shopSubject), timer(hasMore ? 1000 : hourMs));
    });
  });

  for (const { id, retention } of shops.all) {
    if (retention[period] === undefined) continue;
    await messaging.committer.send(newOrigin(id, shopSubject), timer(0));
  }
}
