import { describe, expect, it } from '@jest/globals';
import { customerKeyOf } from '@makegood/service';
import { identityOf } from './ownership.js';

const owner = { id: 'c1', email: 'kim@example.com' };
const sender = { email: owner.email, customerId: null, authenticated: false, senderSuspect: false };
const elsewhere = { email: 'other@example.com' };

describe('identityOf', () => {
  it.each([
    ["the order's address", {}, 'email_match'],
    ['that address in capitals', { email: ' KIM@Example.com' }, 'email_match'],
    ['that address, perhaps forged', { senderSuspect: true }, 'unverified'],
    ['a login with that address', { authenticated: true }, 'authenticated'],
    [
      "the owner's login with a new address",
      { ...elsewhere, authenticated: true, customerId: 'c1' },
      'authenticated',
    ],
    ['another login with that address', { authenticated: true, customerId: 'c2' }, 'email_match'],
    ["the owner's id without a login", { ...elsewhere, customerId: 'c1' }, undefined],
    [
      'a stranger who is logged in',
      { ...elsewhere, authenticated: true, customerId: 'c2' },
      undefined,
    ],
    ['a look-alike with the Kelvin sign', { email: '\u212Aim@example.com' }, undefined],
  ])('of %s', (_, changes, identity) => {
    expect(identityOf({ ...sender, ...changes }, owner)).toBe(identity);
  });

  it('gives an order without an owner to nobody', () => {
    const nobody = { ...sender, email: '', authenticated: true };
    expect(identityOf(nobody, { id: null, email: '' })).toBeUndefined();
  });
});

describe('customerKeyOf', () => {
  const keyOf = (customer, { shopId = 'demo', id = 'ORD1', hashKey = 'key' } = {}) =>
    customerKeyOf(hashKey, shopId, { id, customer });

  it('is the same for a guest and an account with one address', () => {
    expect(keyOf({ email: 'KIM@example.com' }, { id: 'ORD2' })).toBe(keyOf(owner));
  });

  it('differs between shops, keys, and orders without an owner', () => {
    const keys = [
      keyOf(owner),
      keyOf(owner, { shopId: 'outlet' }),
      keyOf(owner, { hashKey: 'other' }),
      keyOf({}),
      keyOf({}, { id: 'ORD2' }),
    ];
    expect(new Set(keys).size).toBe(keys.length);
  });
});
