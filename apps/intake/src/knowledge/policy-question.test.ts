import { describe, expect, it } from '@jest/globals';
import { chooseAnswer, questionIn, type Rules } from './policy-question.js';
import type { Hit } from './ranking.js';

it.each([
  ['What is your return policy?', '', true],
  ['i want to check ur refund polcy', '', true],
  ['Hi,\nMy daughter loves tents. How long do I have to return things?\nThanks, Pat', '', true],
  ['How many days do I have to return shoes?', 'shoes', true],
  ['How long does a refund take?', 'take', false],
  ["What's your policy on gift cards?", 'gift cards', false],
  ['I bought a gift card. Is it refundable?', 'gift card', false],
])('"%s" is about "%s"', (text, subject, isAboutTheWindow) => {
  expect(questionIn(text)).toMatchObject({ subject, isAboutTheWindow });
});

describe('the answer', () => {
  const rules: Rules = { days: 30, from: 'delivery', hasExceptions: false };
  const hit = (id: string, text: string, found: Partial<Hit> = {}): Hit => ({
    passage: { id, document: id, version: 1, heading: null, text },
    ...{ coverage: 0, similarity: null, ...found },
  });
  const window = hit('window', 'Return anything within 30 days.');
  const cards = hit('cards', 'Gift cards cannot be refunded.');
  const answer = (text: string, hits: Hit[], changes: Partial<Rules> = {}) =>
    chooseAnswer(questionIn(text), hits, { ...rules, ...changes });

  it('to a general question is the passage with the window, or else the policy', () => {
    const question = 'What is your refund policy?';
    expect(answer(question, [cards, window])).toMatchObject({ passage: { id: 'window' } });
    expect(answer(question, [cards])).toEqual({ outcome: 'window' });
  });

  it('to a general question is never the window of only some goods', () => {
    const shoes = hit('shoes', 'Shoes can be returned within 30 days.');
    expect(answer('What is your refund policy?', [shoes, window])).toMatchObject({
      passage: { id: 'window' },
    });
  });

  it('needs more than half of what the question is about', () => {
    const question = 'Do you refund gift cards?';
    expect(answer(question, [window, { ...cards, coverage: 1 }])).toMatchObject({
      passage: { id: 'cards' },
    });
    expect(answer(question, [{ ...cards, coverage: 0.5 }])).toEqual({ outcome: 'not_covered' });
  });

  it('goes by similarity only where the shop has said how much is enough', () => {
    const hits = [{ ...cards, similarity: 0.8 }];
    const outcomes = [undefined, 0.9, 0.7].map(
      (answersAbove) => answer('Do you refund vouchers?', hits, { answersAbove }).outcome,
    );
    expect(outcomes).toEqual(['not_covered', 'not_covered', 'quoted']);
  });

  it('about the window for some goods is the general one only if there is no other', () => {
    const question = 'How long do I have to return shoes?';
    expect(answer(question, [])).toEqual({ outcome: 'window' });
    expect(answer(question, [window], { hasExceptions: true })).toEqual({ outcome: 'not_covered' });
  });

  it('is withheld for a contradiction that bears on it, and for no other', () => {
    const hits = [hit('old', 'Return anything within 60 days.'), { ...cards, coverage: 1 }];
    expect(answer('What is your policy?', hits)).toEqual({
      outcome: 'contradicted',
      passageIds: ['old'],
    });
    expect(answer('Do you refund gift cards?', hits).outcome).toBe('quoted');
    expect(
      answer('Do you refund gift cards?', [...hits, hit('faq', 'We refund gift cards.')]),
    ).toEqual({ outcome: 'contradicted', passageIds: ['cards', 'faq'] });
  });
});
