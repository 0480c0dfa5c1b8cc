import type { Identity, Order, Requester } from '@makegood/contracts';
import { comparableEmail, customerKey } from '@makegood/service';

/** How sure we are that the order is the requester's. Undefined when it is someone else's. */
export function identityOf(requester: Requester, owner: Order['customer']): Identity | undefined {
  const { authenticated, customerId, senderSuspect } = requester;
  if (authenticated && customerId !== null && customerId === owner.id) return 'authenticated';
  if (!owner.email || comparableEmail(owner.email) !== comparableEmail(requester.email))
    return undefined;

  const isAnotherAccount = Boolean(customerId && owner.id);
  if (authenticated && !isAnotherAccount) return 'authenticated';
  return senderSuspect ? 'unverified' : 'email_match';
}

/** Stands for an order's owner in events. The address counts first, since guests have no id. */
export function customerKeyOf(hashKey: string, shopId: string, order: Order): string {
  const { email, id } = order.customer;
  return customerKey(hashKey, shopId, email ? { email } : { id: id ?? `order ${order.id}` });
}
