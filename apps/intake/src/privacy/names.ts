// The addresses and customer ids that one person goes by.
import type { PersonQuery, Requester } from '@makegood/contracts';
import { senderOf, type Case, type StoredMessage } from '@makegood/conversation';
import { comparableEmail } from '@makegood/service';

export interface Names {
  emails: string[];
  customerIds: string[];
}

type Named = Pick<Requester, 'email' | 'customerId' | 'authenticated'>;

export function namesGiven({ email, customerId }: PersonQuery): Names {
  return {
    emails: email === undefined ? [] : [comparableEmail(email)],
    customerIds: customerId === undefined ? [] : [customerId],
  };
}

/** An id that no login vouches for may be a helpdesk's own number, and so another customer's id. */
function vouchedIdOf({ authenticated, customerId }: Named): string[] {
  return authenticated && customerId !== null ? [customerId] : [];
}

export function goesBy({ emails, customerIds }: Names, person: Named): boolean {
  return (
    emails.includes(comparableEmail(person.email)) ||
    vouchedIdOf(person).some((id) => customerIds.includes(id))
  );
}

/**
 * Whom the shop named when the case's challenge was passed. That need not be the sender, who may
 * have answered for a partner, so the sender's address is not tied to it.
 */
export function provenOwnerOf({ proven }: Pick<Case, 'proven'>): Requester[] {
  if (!proven) return [];
  const { email, customerId } = proven;
  return [{ email: email ?? '', customerId, authenticated: true, senderSuspect: false }];
}

/** Adds what the person's own messages tie to their names. A typed-in address ties nothing. */
export function withLinkedNames(names: Names, senders: Requester[]): Names {
  const own = senders.filter((sender) => !sender.senderSuspect && goesBy(names, sender));
  const emails = own.flatMap(({ email }) => (email ? comparableEmail(email) : []));
  const ids = own.flatMap(vouchedIdOf);
  return {
    emails: [...new Set([...names.emails, ...emails])],
    customerIds: [...new Set([...names.customerIds, ...ids])],
  };
}

/** Whether whoever opened the case wrote it, or an agent did to them. */
export function isByOwner(state: Case, first: StoredMessage, { ticket }: StoredMessage): boolean {
  const owners = [senderOf(first.ticket), state.customer];
  const names = {
    emails: owners.map(({ email }) => comparableEmail(email)),
    customerIds: owners.flatMap(vouchedIdOf),
  };
  return goesBy(names, senderOf(ticket));
}
