// The addresses and customer ids that one person goes by.
import type { PersonQuery, Requester } from '@makegood/contracts';
import { senderOf, type Case, type StoredMessage } from '@makegood/conversation';
import { comparableEmail } from '@makegood/service';

export interface Names {
  emails: string[];
  customerIds: string[];
}

type Named = { email: string | null; customerId: string | null };

export function namesGiven({ email, customerId }: PersonQuery): Names {
  return {
    emails: email === undefined ? [] : [comparableEmail(email)],
    customerIds: customerId === undefined ? [] : [customerId],
  };
}

export function goesBy({ emails, customerIds }: Names, { email, customerId }: Named): boolean {
  return (
    (email !== null && emails.includes(comparableEmail(email))) ||
    (customerId !== null && customerIds.includes(customerId))
  );
}

/**
 * Adds what the person's own messages tie to their names. An address that was only typed in ties
 * nothing, and nor does an id that no login vouches for, since either may be someone else's.
 */
export function withLinkedNames(names: Names, senders: Requester[]): Names {
  const own = senders.filter((sender) => !sender.senderSuspect && goesBy(names, sender));
  const emails = own.flatMap(({ email }) => (email ? comparableEmail(email) : []));
  const ids = own.flatMap(({ authenticated, customerId }) => (authenticated && customerId) || []);
  return {
    emails: [...new Set([...names.emails, ...emails])],
    customerIds: [...new Set([...names.customerIds, ...ids])],
  };
}

/** Whether whoever opened the case wrote it, or an agent did to them. */
export function isByOwner(state: Case, first: StoredMessage, { ticket }: StoredMessage): boolean {
  const owners = [senderOf(first.ticket), state.customer];
  const sender = senderOf(ticket);
  const names = {
    emails: owners.map(({ email }) => comparableEmail(email)),
    customerIds: owners.flatMap(({ customerId }) => customerId ?? []),
  };
  return goesBy(names, { ...sender, customerId: sender.authenticated ? sender.customerId : null });
}
