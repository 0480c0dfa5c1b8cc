import { event, Messaging, type Message, type Transaction } from '@makegood/messaging';
import { keepSweeping, Shops } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { deleteImportedOrders } from './imported-history.js';

const ordersAtOnce = 2000;

async function expire(tx: Transaction, cause: Message, before: Date): Promise<boolean> {
  const due = await tx.query<{ id: string }>(
    `SELECT order_id AS id FROM past_orders
      WHERE shop_id = $1 AND (facts->>'placedAt')::timestamptz < $2 LIMIT $3`,
    [cause.shopId, before, ordersAtOnce],
  );
  if (due.length === 0) return false;
  const orderIds = due.map(({ id }) => id);
  tx.send(cause, event('history.expired', await deleteImportedOrders(tx, cause.shopId, orderIds)));
  return due.length === ordersAtOnce;
}

/** Deletes the imported orders that are older than the shop's `retention.importedDays`. */
@Injectable()
export class ExpireImports implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly shops: Shops,
  ) {}

  onModuleInit(): Promise<void> {
    const sweep = { name: 'expire-imports', period: 'importedDays', expire } as const;
    return keepSweeping(this.messaging, this.shops, sweep);
  }
}
