import { expect, it } from '@jest/globals';
import type { Requester } from '@makegood/contracts';
import { namesGiven, provenOwnerOf, withLinkedNames } from './names.js';

const pat: Requester = {
  email: 'Pat@example.com',
  customerId: 'c1',
  authenticated: true,
  senderSuspect: false,
};

it.each([{ email: 'PAT@example.com' }, { customerId: 'c1' }])('ties a login to %j', (given) => {
  const other = { ...pat, email: 'sam@example.com', customerId: 'c2' };
  expect(withLinkedNames(namesGiven(given), [pat, other])).toEqual({
    emails: ['pat@example.com'],
    customerIds: ['c1'],
  });
});

it('ties nobody to an address that they only typed in', () => {
  const typed = [{ ...pat, senderSuspect: true }];
  expect(withLinkedNames(namesGiven({ email: pat.email }), typed).customerIds).toEqual([]);
  expect(withLinkedNames(namesGiven({ customerId: 'c1' }), typed).emails).toEqual([]);
});

it("does not take a helpdesk's own number for the shop's customer id", () => {
  const senders = [{ ...pat, authenticated: false }];
  expect(withLinkedNames(namesGiven({ email: pat.email }), senders).customerIds).toEqual([]);
  expect(withLinkedNames(namesGiven({ customerId: 'c1' }), senders).emails).toEqual([]);
});

it("does not make one person of an order's owner and whoever passed its challenge", () => {
  const owner = provenOwnerOf({ proven: { customerId: 'c1', email: null, failures: 0 } });
  const senders = [
    { ...pat, email: 'sam@example.com', customerId: null, authenticated: false },
    ...owner,
  ];

  expect(withLinkedNames(namesGiven({ email: 'sam@example.com' }), senders).customerIds).toEqual(
    [],
  );
  expect(withLinkedNames(namesGiven({ customerId: 'c1' }), senders).emails).toEqual([]);
});
