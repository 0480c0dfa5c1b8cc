import { expect, it } from '@jest/globals';
import { emptyChain, seal } from './seal.js';

const headOf = (...events: string[]) => events.reduce(seal, emptyChain).hash;

it('links each record to the one before', () => {
  const first = seal(emptyChain, 'a');
  expect(seal(first, 'b')).toMatchObject({ position: 2, previousHash: first.hash, event: 'b' });
});

it('gives another head when a record is changed, dropped, moved or split', () => {
  const chains = [
    ['a', 'b', 'c'],
    ['x', 'b', 'c'],
    ['a', 'c'],
    ['b', 'a', 'c'],
    ['a\nb', 'c'],
  ];
  expect(new Set(chains.map((events) => headOf(...events))).size).toBe(chains.length);
});
