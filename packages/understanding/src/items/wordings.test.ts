import { describe, expect, it } from '@jest/globals';
import { order, read } from './test-orders.js';

describe('a cancellation', () => {
  const lines = order({ tent: ['Dome tent', 1], stove: ['Camping stove', 1], peg: ['Peg', 8] });

  it.each([
    ['Please cancel my order', 'all'],
    ['I just want to cancel order #A20417, I no longer need it', 'all'],
    ['Cancel #A20417 since I ordered it by accident', 'all'],
    ['could you cancel both of my open orders for me?', 'all'],
    ['I want my money back | cancel the order', 'all'],
    ['I just wanted to see the total. The number ends in 41. Cancel the order', 'all'],
    ['Cancel my order except the stove', 'tent:1 peg:8'],
    ["Cancel the order but I'll keep the tent", 'stove:1 peg:8'],
    ['Cancel the stove from my order', 'stove:1'],
    ['Cancel order 5512: stove, tent', 'tent:1 stove:1'],
    ['cancel my order, just the stove', 'stove:1'],
    ['cancel my order | sorry, only the tent', 'tent:1'],
    ["Don't cancel my order", 'unclear'],
    ['Why did you cancel my order?', 'unclear'],
    ['Cancel part of my order', 'unclear'],
    ['Cancel one item in my order', 'unclear'],
    ['Cancel my order for the whatsit', 'unclear'],
    ['Cancel my order, just the whatsit', 'unclear'],
    ['Cancel my order apart from the whatsit', 'unclear'],
    ['Cancel my order, I picked the wrong tent', 'unclear'],
    ['Cancel my open orders and take back the stove', 'unclear'],
    ['refund the tent | yes, cancel the order', 'unclear'],
  ])('%s → %s', (messages, expected) => {
    expect(read(messages, lines)).toBe(expected);
  });
});

describe('a list', () => {
  const lines = order({ tent: ['Dome tent', 1], stove: ['Camping stove', 1], mat: ['Mat', 3] });

  it.each([
    ['To return: tent; stove;', 'tent:1 stove:1'],
    ['Return only these: tent; stove', 'tent:1 stove:1'],
    ['To return: mat; tent; mat', 'tent:1 mat:2'],
    ['Return the whatsit, tent and stove', 'unclear'],
    ['Return the tent, whatsit, stove', 'unclear'],
    ['Return the tent, stove and whatsit', 'unclear'],
    ['Refund the tent and the stove, many thanks', 'tent:1 stove:1'],
    ["The stove is dead. I checked on my laptop, but it still won't light", 'stove:1'],
    ['To return: tent; tent', 'unclear'],
    ['Keeping: tent; stove. Refund the rest', 'mat:3'],
    ['These are fine:\ntent\nstove\nOne mat is torn', 'mat:1'],
    ['I will keep the tent, the stove, the mats', 'unclear'],
    ['Refund the stove. Write to tent.fan@example.com', 'stove:1'],
  ])('%j → %s', (messages, expected) => {
    expect(read(messages, lines)).toBe(expected);
  });
});

describe('variants of one product', () => {
  const lines = order({
    navy: ['Rain jacket (navy, S, yes)', 1],
    olive: ['Rain jacket (green, M, no)', 1],
    dark: ['Goggles (black, brown)', 1],
    light: ['Goggles (brown, black)', 1],
    small: ['Monitor (24-inch)', 1],
    big: ['Monitor (32-inch)', 1],
    bag: ['Holdall (grey, camera)', 2],
    gas: ['Gas heater', 1],
    patio: ['Patio heater (gas)', 1],
  });

  it.each([
    ['The jacket (navy) is torn', 'navy:1'],
    ['refund the jacket [size M]', 'olive:1'],
    ['return the jacket in green', 'olive:1'],
    ['Return: jacket {colour: navy, size: S, hood: yes}; holdall', 'navy:1 bag:1'],
    ['return the goggles (frame: brown, lens: black)', 'light:1'],
    ['the 32-inch monitor is dead', 'big:1'],
    ['the gas heater leaks', 'gas:1'],
    ['refund the holdalls (2)', 'bag:2'],
    ['refund the camera holdall', 'bag:1'],
    ['refund the holdall | yes', 'bag:1'],
    ['refund the jacket', 'unclear'],
    ['refund the jacket (red)', 'unclear'],
    ['refund the jacket (navy, M)', 'unclear'],
    ['refund the goggles (black)', 'unclear'],
    ['refund the camera', 'unclear'],
  ])('%s → %s', (messages, expected) => {
    expect(read(messages, lines)).toBe(expected);
  });

  it('does not take a size for a count', () => {
    expect(read('the size 2 dress is torn', order({ dress: ['Dress', 2] }))).toBe('dress:1');
  });

  it('asks which is meant when a word is true of two products', () => {
    const watches = order({ smart: ['Smart watch', 1], wrist: ['Wristwatch', 1] });
    expect(read('refund the watch', watches)).toBe('unclear');
    expect(read('refund the smart watch', watches)).toBe('smart:1');
    expect(read('refund the wristwatch', watches)).toBe('wrist:1');
  });
});

describe('a message that does not settle its own request', () => {
  const lines = order({ tent: ['Dome tent', 1], stove: ['Camping stove', 1], mat: ['Mat', 3] });

  it.each([
    'Refund the tent. If that takes over a week, refund the stove',
    'Return the tent if postage is free, otherwise the stove',
    'Refund everything. If I must pay postage I will keep the tent',
    'Refund the tent and the stove. Actually, only the stove',
    'Refund everything. On second thought, the tent',
    'Return the tent and the stove, or just return the cheaper one',
    'Refund the tent and replace the stove',
    'Return everything to do with cooking',
    'Refund all the items which got wet',
    'Refund everything under $20',
    'Refund all the wet items',
    'Refund the tent and the cheapest item',
    'Refund the tent and a few other things',
    'Refund the tent and the stove came on Monday',
    'Refund the tent. How much would a refund of the stove be?',
    'Refund everything, but the stove stays here',
  ])('%s → unclear', (message) => {
    expect(read(message, lines)).toBe('unclear');
  });

  it.each([
    ['If possible, refund the tent and the stove', 'tent:1 stove:1'],
    ['I wonder if I can return the tent and the stove', 'tent:1 stove:1'],
    ['Refund the tent and the stove. Call me if you need photos', 'tent:1 stove:1'],
    ["The tent leaks. If it can't be mended, refund the tent", 'tent:1'],
    ['Refund the tent. Actually, the stove too', 'tent:1 stove:1'],
    ['Refund the tent and just one mat', 'tent:1 mat:1'],
    ['Return everything that I ordered for a refund', 'all'],
    ['Refund the tent and the stove I just bought', 'tent:1 stove:1'],
    ['Refund the tent and the stove that came on Monday', 'tent:1 stove:1'],
    ['The stove I ordered came on Monday. The tent is torn', 'tent:1'],
    ["I don't want to cancel the tent. Refund the stove", 'stove:1'],
    ['Thanks for the stove I ordered. The tent is torn', 'tent:1'],
    ['Refund all three items', 'all'],
  ])('%s → %s', (message, expected) => {
    expect(read(message, lines)).toBe(expected);
  });
});
