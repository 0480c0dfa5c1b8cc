// An approved refund has its order read again, and its owner checked, also after an erasure.
import type { Order, Requester } from '@makegood/contracts';
import { customerKey } from '@makegood/service';

/** With `isHashed`, its address and id are keyed hashes. */
type StoredRequester = Requester & { isHashed?: true };

interface Keying {
  hashKey: string;
  shopId: string;
}

function hashed(
  { hashKey, shopId }: Keying,
  { email, id }: Order['customer'],
): { email: string; id: string | null } {
  return {
    email: email ? customerKey(hashKey, shopId, { email }) : '',
    id: id ? customerKey(hashKey, shopId, { id }) : null,
  };
}

export function hashRequester(requester: StoredRequester, keying: Keying): StoredRequester {
  if (requester.isHashed) return requester;
  const { email, id } = hashed(keying, { email: requester.email, id: requester.customerId });
  return { ...requester, email, customerId: id, isHashed: true };
}

/** The order's owner, in the form in which the requester is held. */
export function comparableOwner(
  requester: StoredRequester,
  owner: Order['customer'],
  keying: Keying,
): Order['customer'] {
  return requester.isHashed ? hashed(keying, owner) : owner;
}
