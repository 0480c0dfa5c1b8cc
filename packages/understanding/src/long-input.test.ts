import { expect, it } from '@jest/globals';
import { classifyText, findOrderRefs, maskCardNumbers, matchItems, visibleText } from './index.js';

// Quadratic work on any of these would take hours, so the test's ordinary deadline is check enough.
const twoMegabytesOf = (piece: string) => piece.repeat(2_000_000 / piece.length);

it.each(['<div>', '<b><i></u>', '<div class="gmail_quote">', '<!---->'])(
  'reads the text after two megabytes of %j',
  (piece) => {
    expect(visibleText(`${twoMegabytesOf(piece)}<p>Refund ORD123</p>`)).toBe('Refund ORD123');
  },
);

it.each(['> \n', 'On 1 May 2026 ', ' ', '-', '\u0316\u0301', 'x'])(
  'finds the request before two megabytes of %j',
  (piece) => {
    const text = visibleText(
      `Please refund ORD123, card 4242424242424242.\n\n${twoMegabytesOf(piece)}`,
    );
    expect(findOrderRefs(text, { prefix: 'ORD', pattern: '\\d{3,12}' }).refs).toEqual(['ORD123']);
    expect(maskCardNumbers(text)).toContain('[card ending 4242]');
    expect(classifyText(text).intent).toBe('refund_request');
  },
);

it('asks instead of guessing the items of a message too long to read', () => {
  const lines = [{ id: 'l1', name: 'Mug', quantity: 1, remaining: 1 }];
  expect(matchItems([twoMegabytesOf('the mug and ')], lines)).toEqual({ kind: 'unclear' });
});
