import { describe, expect, it } from '@jest/globals';
import { order, read } from './test-orders.js';

describe('an order of several lines', () => {
  const lines = order({
    mug: ['Stoneware mug', 2],
    lamp: ['Desk lamp', 1],
    bottle: ['Water Bottle', 3],
  });

  it.each([
    ['My mug from order ORD123 arrived broken, please refund it', 'mug:1'],
    ['one of the mugs is cracked', 'mug:1'],
    ['One of my two mugs broke', 'mug:1'],
    ['both mugs', 'mug:2'],
    ['both of the mugs are chipped', 'mug:2'],
    ['The mugs are ugly, refund please', 'mug:2'],
    ['refund 2 bottles', 'bottle:2'],
    ['2x water bottle', 'bottle:2'],
    ['two of the three bottles leak', 'bottle:2'],
    ['I ordered 3 bottles and one is leaking', 'bottle:1'],
    ['The bottles came but two of them leak', 'bottle:2'],
    ['One mug is broken, the other is fine', 'mug:1'],
    ['I received the lamp but not the mugs', 'mug:2'],
    ['I got the lamp but everything else is missing', 'mug:2 bottle:3'],
    ['I ordered 3 bottles and the lid on one leaks', 'bottle:1'],
    ['I ordered a mug but got a plate', 'mug:1'],
    ['Only the lamp arrived', 'unclear'],
    ['I ordered 3 bottles but only 2 arrived', 'unclear'],
    ['I got the lamp. Where is the rest?', 'unclear'],
    ['Not everything arrived', 'unclear'],
    ['The mug that came with the lamp is broken', 'unclear'],
    ['I bought 3 bottles. One leaks and another is dented', 'unclear'],
    ['refund the rest', 'unclear'],
    ['the botle leaks', 'bottle:1'],
    ['the lmap flickers', 'lamp:1'],
    ['my cup broke', 'mug:1'],
    ['the lamp is fine but the mug is broken', 'mug:1'],
    ['the lamp is fine the mug is broken', 'unclear'],
    ['The mug is broken. I love the lamp', 'mug:1'],
    ['refund the mug, not the lamp', 'mug:1'],
    ["Don't refund the lamp, only the mug", 'mug:1'],
    ["I don't want the lamp", 'lamp:1'],
    ["I don't want to keep the lamp", 'lamp:1'],
    ["I changed my mind about the lamp, I'd like my money back", 'lamp:1'],
    ['The lamp is not working', 'lamp:1'],
    ['The lamp has water damage', 'lamp:1'],
    ['The mug fell off my desk and the handle broke', 'mug:1'],
    ['the mug and the lamp are broken', 'mug:1 lamp:1'],
    ['Refund the mugs, the lamp and one bottle', 'mug:2 lamp:1 bottle:1'],
    ['I bought a mug and a lamp. The lamp is dead.', 'lamp:1'],
    ['The lamp and the bottles are fine, but the mug is chipped', 'mug:1'],
    ['The lamp broke after 2 days, I paid $30', 'lamp:1'],
    ['Hi, I have one question: my mug is broken, can I get a full refund?', 'mug:1'],
    ['Everything else is fine, the lamp is dead', 'lamp:1'],
    ['Everything is fine except the lamp', 'lamp:1'],
    ['Everything arrived except the lamp', 'lamp:1'],
    ["I've tried everything and the lamp won't turn on", 'lamp:1'],
    ['everything except the lamp', 'mug:2 bottle:3'],
    ['Refund everything but the lamp and the mugs', 'bottle:3'],
    ['refund everything except one mug', 'mug:1 lamp:1 bottle:3'],
    ["I'll keep the lamp, refund the rest", 'mug:2 bottle:3'],
    ['the whole order', 'all'],
    ['Everything arrived broken', 'all'],
    ['The mug is broken, so refund my entire order', 'all'],
    ['Not the whole order, just the lamp', 'lamp:1'],
    ["I don't want the whole order refunded, just the lamp", 'lamp:1'],
    ['Refund everything except the thingamajig', 'unclear'],
    ['refund order ORD123', 'unclear'],
    ['I want a full refund', 'unclear'],
    ['Refund everything I paid for the lamp', 'unclear'],
    ['3 mugs are broken', 'unclear'],
    ['refund 1000 mugs', 'unclear'],
    ['both bottles', 'unclear'],
    ['some of the bottles leak', 'unclear'],
    ['one or two bottles leak', 'unclear'],
    ['not all the bottles leak', 'unclear'],
    ['the mug or the lamp', 'unclear'],
    ['the lamp is fine', 'unclear'],
    ['the toaster is broken', 'unclear'],
    ['refund the mug and the whatsit', 'unclear'],
    ['I bought a mug and a lamp and it is broken', 'unclear'],
    ['The mug and the lamp are broken. Refund the mug', 'unclear'],
    ['Refund the mug, the lamp and the bottles are fine', 'unclear'],
    ['The lamp is broken so I bought a bottle elsewhere', 'lamp:1'],
    ['refund ORD123 | the lamp', 'lamp:1'],
    ['refund ORD123 | all of them', 'all'],
    ['refund ORD123 | all', 'all'],
    ['refund ORD123 | 2', 'unclear'],
    ['refund ORD123 | the first one', 'unclear'],
    ['refund the mug | ORD123 | it is broken | yes', 'mug:1'],
    ['refund the mug | sorry, I meant the lamp', 'lamp:1'],
    ['refund the mug | the lamp too', 'mug:1 lamp:1'],
    ['refund the mug | and the lamp', 'mug:1 lamp:1'],
    ['refund the mug | actually both of them', 'mug:2'],
    ['refund the mugs | just one', 'mug:1'],
    ['some bottles leak | 2', 'bottle:2'],
    ['refund the mug and the lamp | I will keep the lamp', 'mug:1'],
    ['refund everything | actually only the lamp', 'lamp:1'],
    ['refund the lamp | thanks, that is all', 'lamp:1'],
    ['refund the lamp | ok that is everything', 'lamp:1'],
    ['refund one bottle | I have had it for 2', 'bottle:1'],
  ])('%s → %s', (messages, expected) => {
    expect(read(messages, lines)).toBe(expected);
  });
});

describe('lines with like names', () => {
  const lines = order({
    electric: ['Electric Kettle', 1],
    tea: ['Tea Kettle', 1],
    brush: ['Electric Toothbrush', 1],
    blue: ['Mug, blue', 1],
    red: ['Mug, red', 1],
    buds: ['Wireless Earbuds', 2],
    mill: ['Salt and pepper mill', 1],
  });

  it.each([
    ['the kettle is broken', 'unclear'],
    ['the tea kettle is broken', 'tea:1'],
    ['both kettles', 'electric:1 tea:1'],
    ['the red mug', 'red:1'],
    ['the green mug', 'unclear'],
    ['the salt and pepper mill', 'mill:1'],
    ['my earbuds died', 'unclear'],
    ['my earbuds died | one pair', 'buds:1'],
    ['the kettle leaks | the electric one', 'electric:1'],
    ['the kettle leaks | both', 'electric:1 tea:1'],
    ['the mug and the toothbrush are broken | the blue one', 'brush:1 blue:1'],
  ])('%s → %s', (messages, expected) => {
    expect(read(messages, lines)).toBe(expected);
  });
});

describe('an order of one line', () => {
  it.each([
    ['Please refund order ORD123', 'mug:3'],
    ['It arrived broken', 'mug:3'],
    ['I was charged twice for ORD123, please refund the extra charge', 'mug:3'],
    ['I was charged twice, refund one of the payments', 'mug:3'],
    ['My mug arrived broken', 'mug:1'],
    ['The mug is lovely but too small', 'mug:1'],
    ['One of them is broken', 'mug:1'],
    ['Two arrived cracked', 'mug:2'],
    ['Refund 5000 now', 'mug:3'],
    ['Refund part of my order', 'unclear'],
    ['Please refund just the shipping', 'unclear'],
    ['My laptop is broken', 'unclear'],
    ['My air purifier arrived broken', 'unclear'],
    ['My parcel arrived damaged', 'mug:3'],
  ])('%s → %s', (messages, expected) => {
    expect(read(messages, order({ mug: ['Stoneware mug', 3] }))).toBe(expected);
  });

  it('does not take one piece of a set for the set', () => {
    expect(read('one of the mugs broke', order({ set: ['Set of 4 mugs', 1] }))).toBe('unclear');
  });

  it('names a line that is already refunded, and otherwise only what is left', () => {
    expect(read('refund the lamp', order({ lamp: ['Desk lamp', 1, 0] }))).toBe('lamp:1');
    expect(read('refund the mugs', order({ mug: ['Mug', 3, 2] }))).toBe('mug:2');
    expect(read('the other mug broke too', order({ mug: ['Mug', 2, 1] }))).toBe('mug:1');
  });
});
