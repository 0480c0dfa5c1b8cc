import { describe, expect, it } from '@jest/globals';
import { conceptsInClause } from './clause-concepts.js';
import { respelt } from './concepts.js';

describe('concepts', () => {
  it.each([
    ['i want a refund', 'refund'],
    ['i dont want a refund', 'no refund'],
    ['i never asked for a refund', 'no refund'],
    ['not looking for an exchange or a refund', 'no refund'],
    ['rather than a refund', 'no refund'],
    ['why cant you refund', 'refund'],
    ['no replacement refund', 'refund'],
    ['it doesnt work refund', 'refund'],
    ['your refund policy', 'remedyPolicy'],
  ])('reads the refund in %j as %j', (clause, concept) => {
    const words = clause.split(' ');
    expect(conceptsInClause(words)[words.indexOf('refund')]).toBe(concept);
  });

  it('mends a slip in a word that matters, and leaves other words alone', () => {
    expect(['refnud', 'erfund', 'reciept', 'debate', 'recipe'].map(respelt)).toEqual([
      'refund',
      'refund',
      'receipt',
      'debate',
      'recipe',
    ]);
  });
});
