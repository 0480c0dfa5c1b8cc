import { describe, expect, it } from '@jest/globals';
import { classifyText } from './classify.js';
import { findReason } from './reason.js';
import { trainClassifier } from './training.js';

const examples = Array(10)
  .fill([
    { text: 'zorble it, the glim is frazzed', intent: 'replacement', reason: 'defective' },
    { text: 'where is my quux', intent: 'refund_status', reason: null },
    { text: 'nice weather today', intent: 'other' },
  ])
  .flat();

function sameWeights(first, second) {
  return ['intent', 'reason'].every((model) =>
    Buffer.from(first[model].weights.buffer).equals(Buffer.from(second[model].weights.buffer)),
  );
}

describe('training', () => {
  it('learns intents and reasons from words that it has never met', () => {
    const classifier = trainClassifier(examples);

    expect(classifyText('zorble it, the glim is frazzed', classifier)).toMatchObject({
      intent: 'replacement',
      reason: 'defective',
    });
    expect(classifyText('where is my quux', classifier).intent).toBe('refund_status');
  });

  it('gives the same weights for the same examples, and others for others', () => {
    const classifier = trainClassifier(examples);

    expect(sameWeights(classifier, trainClassifier(examples))).toBe(true);
    expect(sameWeights(classifier, trainClassifier(examples.slice(1)))).toBe(false);
  });

  it('goes on from given weights without changing them', () => {
    const start = trainClassifier(examples);

    const next = trainClassifier(Array(10).fill({ text: 'blip', intent: 'human_agent' }), start);

    expect(classifyText('blip', next).intent).toBe('human_agent');
    expect(classifyText('where is my quux', next).intent).toBe('refund_status');
    expect(sameWeights(start, trainClassifier(examples))).toBe(true);
  });

  it('learns nothing about reasons from tickets that leave the reason out', () => {
    const text = 'zorble it, the glim is frazzed';
    const reasonAfter = (reason) =>
      findReason(
        text,
        trainClassifier(
          Array(10).fill({ text, intent: 'replacement', reason }),
          trainClassifier(examples),
        ),
      );

    expect([reasonAfter(undefined), reasonAfter(null)]).toEqual(['defective', null]);
  });
});
