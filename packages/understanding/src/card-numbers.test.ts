import { expect, it } from '@jest/globals';
import { maskCardNumbers } from './card-numbers.js';

it.each([
  ['card 4242424242424242.', 'card [card ending 4242].'],
  ['4242 4242 4242 4242 12 28', '[card ending 4242] 12 28'],
  ['3782-822463-10005', '[card ending 0005]'],
  ['４２４２４２４２４２４２４２４２', '[card ending 4242]'],
  ['4242 4242 4242 4243', '[card ending 4243]'],
  ['ORD1234 5555 5555 5555 4444', 'ORD1234 [card ending 4444]'],
  ['order 1234 5555 5555 5555 4444', 'order 1234 [card ending 4444]'],
  ['4111111111111111 5555555555554444', '[card ending 1111] [card ending 4444]'],
  ['CVV is 123', 'CVV is ***'],
])('masks %j', (text, masked) => {
  expect(maskCardNumbers(text)).toBe(masked);
});

it.each(['ORD123456789012', 'call +44 7700 900123', '2024-05-12 49.99', 'parcel 4242424242424243'])(
  'leaves %j alone',
  (text) => {
    expect(maskCardNumbers(text)).toBe(text);
  },
);
