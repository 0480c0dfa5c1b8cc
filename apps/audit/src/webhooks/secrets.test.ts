import { expect, it } from '@jest/globals';
import { Keyring, newSecret } from './secrets.js';

const secret = newSecret();
const encrypted = new Keyring(['old key']).encrypt(secret, 'one')!;

it('opens a secret with any of the keys, and encrypts with the first', () => {
  const both = new Keyring(['new key', 'old key']);
  expect(both.decrypt(encrypted, 'one')).toBe(secret);
  expect(new Keyring(['new key']).decrypt(both.encrypt(secret, 'one')!, 'one')).toBe(secret);
});

it('opens nothing with another key, for another endpoint, or cut short', () => {
  expect(new Keyring(['new key']).decrypt(encrypted, 'one')).toBeUndefined();
  expect(new Keyring(['old key']).decrypt(encrypted, 'two')).toBeUndefined();
  expect(new Keyring(['old key']).decrypt(encrypted.slice(0, 24), 'one')).toBeUndefined();
});
