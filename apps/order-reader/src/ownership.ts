import { createHmac } from 'node:crypto';
import type { Identity, Order, Requester } from '@makegood/contracts';

/** ASCII only: full case folding would let the Kelvin sign pass for a k. */
function comparable(email: string): string {
  return email.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/** How sure we are that the order is the requester's. Undefined when it is someone else's. */
export function identityOf(requester: Requester, owner: Order['customer']): Identity | undefined {
  const { authenticated, customerId, senderSuspect } = requester;
  if (authenticated && customerId !== null && customerId === owner.id) return 'authenticated';
  if (!owner.email || comparable(owner.email) !== comparable(requester.email)) return undefined;

  const isAnotherAccount = Boolean(customerId && owner.id);
  if (authenticated && !isAnotherAccount) return 'authenticated';
  return senderSuspect ? 'unverified' : 'email_match';
}

/** Stands for an order's owner in events. The address counts first, since guests have no id. */
export function customerKeyOf(hashKey: string, shopId: string, order: Order): string {
  const { email, id } = order.customer;
  const owner = email ? ['email', comparable(email)] : ['id', id ?? `order ${order.id}`];
  return createHmac('sha256', hashKey)
    .update(JSON.stringify([shopId, ...owner]))
    .digest('hex');
}
