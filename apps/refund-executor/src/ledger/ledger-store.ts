import { Committer, type Cause, type Outgoing, type Transaction } from '@makegood/messaging';
import { Injectable } from '@nestjs/common';
import { Gateways } from '../provider/gateway.js';
import { announce } from './announcements.js';
import { loadLedger, saveLedger } from './ledger-tables.js';
import type { OrderLedger } from './order-ledger.js';
import type { Clock } from './timing.js';

export interface LedgerChange<Result> {
  ledger: OrderLedger;
  /** Sent besides what follows from the change itself. */
  send?: Outgoing[];
  result?: Result;
}

export type LedgerDecision<Result> = (
  ledger: OrderLedger,
  clock: Clock,
  tx: Transaction,
) => LedgerChange<Result> | Promise<LedgerChange<Result>>;

export function orderLock(shopId: string, orderId: string): string {
  return `order/${shopId}/${orderId}`;
}

@Injectable()
export class LedgerStore {
  constructor(
    private readonly committer: Committer,
    private readonly gateways: Gateways,
  ) {}

  /**
   * The one way to change a ledger: lock the order, load, decide, save and announce, in one
   * transaction. Each decision is safe to repeat, since it rests on the ledger and not on an inbox.
   */
  change<Result = undefined>(
    cause: Cause,
    { orderId, paymentIds = [] }: { orderId: string; paymentIds?: string[] },
    decide: LedgerDecision<Result>,
  ): Promise<Result | undefined> {
    const { shopId } = cause;
    return this.committer.transaction(async (tx) => {
      await tx.lock([orderLock(shopId, orderId)]);
      const { ledger: loaded, filed } = await loadLedger(tx, { shopId, orderId, paymentIds });
      const clock = this.clockFor(shopId);
      const change = await decide(loaded, clock, tx);
      const { ledger, send } = announce(filed, change.ledger, clock.now);
      await saveLedger(tx, filed, ledger);
      tx.send(cause, ...(change.send ?? []), ...send);
      return change.result;
    });
  }

  clockFor(shopId: string): Clock {
    return { ...this.gateways.of(shopId).timing, now: new Date().toISOString() };
  }
}
