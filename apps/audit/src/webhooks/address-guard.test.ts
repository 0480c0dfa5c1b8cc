// The guard only judges: nothing here opens a socket or asks a name server.
import { expect, it } from '@jest/globals';
import { AddressGuard } from './address-guard.js';

const isPrivate = { refusal: expect.stringContaining('private or reserved') };

function check(url: string, { allowed = [] as string[], resolvesTo = [] as string[] } = {}) {
  return new AddressGuard(allowed, () => Promise.resolve(resolvesTo)).check(new URL(url));
}

it.each([
  ...['0.0.0.0', '127.0.0.1', '127.9.9.9', '10.0.0.1', '172.31.255.255', '192.168.1.1'],
  ...['169.254.1.1', '100.64.0.1', '192.0.0.1', '198.18.0.1', '224.0.0.1', '255.255.255.255'],
  ...['::', '::1', 'fe80::1', 'fc00::1', 'fec0::1', 'ff02::1', '2001:db8::1'],
  ...['::ffff:127.0.0.1', '::ffff:a00:1', '::a00:1', '64:ff9b::a00:1', '2002:a00:1::', '2001::1'],
])("refuses %s, written out or among a name's addresses", async (address) => {
  const host = address.includes(':') ? `[${address}]` : address;
  expect(await check(`https://${host}/`)).toEqual(isPrivate);
  const resolvesTo = ['93.184.215.14', address];
  expect(await check('https://shop.test/', { resolvesTo })).toEqual(isPrivate);
});

it.each(['2130706433', '0x7f.1', '0177.0.0.1', '127.1', '127.0.0.1.', '１２７.0.0.1'])(
  'knows loopback when it is written as %s',
  async (host) => expect(await check(`https://${host}/`)).toEqual(isPrivate),
);

it('passes public addresses, over https alone', async () => {
  const resolvesTo = ['93.184.215.14', '2606:2800:21f::1'];
  expect(await check('https://shop.test/', { resolvesTo })).toEqual({ addresses: resolvesTo });
  expect(await check('http://shop.test/', { resolvesTo })).toEqual({ refusal: 'must use https' });
});

it("passes the operator's ranges, and nothing beside them", async () => {
  const allowed = ['10.1.0.0/16', 'fd12::/16'];
  expect(await check('http://10.1.2.3/', { allowed })).toEqual({ addresses: ['10.1.2.3'] });
  expect(await check('http://[fd12::1]/', { allowed })).toEqual({ addresses: ['fd12::1'] });
  for (const host of ['10.2.0.1', '127.0.0.1', '[fd13::1]', '[::ffff:10.1.2.3]']) {
    expect(await check(`http://${host}/`, { allowed })).toEqual(isPrivate);
  }
});
