import type { Identity, Order, Requester } from '@makegood/contracts';
import { comparableEmail } from '@makegood/service';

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
