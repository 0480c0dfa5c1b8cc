import { describe, expect, it } from '@jest/globals';
import { checkReplacement, itemsMeant } from './requested-items.js';

const mugs = { id: 'l1', name: 'Stoneware mug', category: 'home', quantity: 2, remaining: 2 };
const lamp = { id: 'l2', name: 'Desk lamp', category: 'home', quantity: 1, remaining: 1 };
const theLamp = [{ lineId: 'l2', quantity: 1 }];

describe('itemsMeant', () => {
  it.each([
    ['refund', 'damaged', 'The lamp is broken', theLamp],
    ['refund', 'damaged', 'It arrived broken', null],
    ['replacement', 'damaged', 'It arrived broken', null],
    ['eligibility', null, 'Can it be refunded?', 'all'],
    ['refund', 'duplicate_charge', 'I was charged twice for the lamp', 'all'],
  ])('for %s (%s): %s', (purpose, reason, text, items) => {
    expect(itemsMeant({ purpose, reason, mentions: [text] }, [mugs, lamp])).toEqual(items);
  });
});

describe('checkReplacement', () => {
  it('grants one for a line that has had no remedy', () => {
    const check = checkReplacement(theLamp, [{ ...mugs, remaining: 1 }, lamp], []);
    expect(check).toEqual({ items: theLamp, granted: true });
  });

  it('refuses one after a refund or another replacement', () => {
    expect(checkReplacement('all', [{ ...mugs, remaining: 1 }, lamp], []).granted).toBe(false);
    expect(checkReplacement(theLamp, [mugs, lamp], theLamp).granted).toBe(false);
  });
});
