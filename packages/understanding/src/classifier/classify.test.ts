import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { visibleText } from '../mail/visible-text.js';
import { intentLabels, reasonLabels } from './classifier-file.js';
import { classifyText } from './classify.js';
import { findReason } from './reason.js';
import { evaluate } from './evaluation.js';
import { passagesOf } from './features.js';
import { buckets, featureValue } from './linear-model.js';

describe('the built-in classifier', () => {
  it.each([
    ['What is your return policy?', 'refund_policy'],
    ['I do not want a refund', 'other'],
    ['Where is my refund?', 'refund_status'],
    ["I need to send this back, it doesn't fit", 'refund_request'],
    ['Is order ORD123 still refundable?', 'refund_policy'],
    ["If I don't like it, will you give me my money back?", 'refund_policy'],
    ['Can I have a VAT receipt?', 'invoice_question'],
    ['i never got a reciept', 'invoice_question'],
    ['It came cracked, please send another', 'replacement'],
    ['Rather than a refund, could you replace it?', 'replacement'],
    ["I don't want a replacement, I want my money back", 'refund_request'],
    ['Let me talk to a person', 'human_agent'],
    ['Where is my parcel?', 'other'],
    ['I never asked for a refund', 'other'],
    ['Ich möchte mein Geld zurück', 'refund_request'],
  ])('takes %j for %s', (text, intent) => {
    expect(classifyText(text)).toMatchObject({ intent, abstained: false });
  });

  it.each([
    ['I changed my mind about the blanket in order ORD123. Please refund it.', 'changed_mind'],
    ["I need to send this back, it doesn't fit", 'changed_mind'],
    ['The mug arrived broken, please refund it', 'damaged'],
    ['The toaster stopped working. I want a refund.', 'defective'],
    ['You sent the wrong colour, refund please', 'wrong_item'],
    ['It is nothing like the photos. I want my money back.', 'not_as_described'],
    ['My parcel never arrived, please refund me', 'not_received'],
    ['Please cancel ORD123 and refund me', 'cancelled'],
    ['I was charged twice, please refund one payment', 'duplicate_charge'],
    ['Please refund order ORD123', null],
  ])('finds in %j the reason %s', (text, reason) => {
    expect(classifyText(text)).toMatchObject({ intent: 'refund_request', reason });
  });

  it('does not take a late refund for goods that never came', () => {
    expect(classifyText('My refund has not arrived')).toMatchObject({
      intent: 'refund_status',
      reason: null,
    });
  });

  it('finds the reason in a bare answer', () => {
    expect(["it's broken", 'ORD123', ''].map((text) => findReason(text))).toEqual([
      'damaged',
      null,
      null,
    ]);
  });

  it.each([
    'one of the mugs',
    'the lamp',
    'the wireless mouse',
    'just the two candles',
    'the laptop charger',
    'Please refund the stainless steel flask from order ORD123.',
    'I would like a refund for the freezer.',
  ])('finds no reason in "%s", which only names the goods', (text) => {
    expect(findReason(text)).toBeNull();
  });

  it('finds a request at either end of a long letter', () => {
    const story = 'We moved house in spring. The garden is lovely. I hope you are well. '.repeat(
      60,
    );
    const request = 'Please refund the lamp. ';
    expect(
      [request + story, story + request, story].map((text) => classifyText(text).intent),
    ).toEqual(['refund_request', 'refund_request', 'other']);
  });

  // Weights that no longer match the features fall far below this floor.
  it('keeps its score on the development set', () => {
    const outcomes = readFileSync(
      new URL('../../evaluation/development.jsonl', import.meta.url),
      'utf8',
    )
      .trim()
      .split('\n')
      .map((line) => {
        const { text, intent: expected, source } = JSON.parse(line);
        const { intent: predicted, abstained } = classifyText(visibleText(text));
        return { source, expected, predicted, abstained };
      });

    const { macroF1, falseRefundRequests } = evaluate(outcomes).overall;

    expect(macroF1).toBeGreaterThan(0.92);
    expect(falseRefundRequests.count).toBeLessThanOrEqual(2);
  });
});

describe('abstaining', () => {
  /** Gives the text "hello" the intent with that probability, and shares the rest out evenly. */
  function believing(intent, probability) {
    const [intents, reasons] = [intentLabels, reasonLabels].map((labels) => ({
      labels,
      weights: new Float32Array(buckets * labels.length),
    }));
    const [passage] = passagesOf('hello');
    const logit = Math.log((probability * (intentLabels.length - 1)) / (1 - probability));
    // A lone sentence counts twice: as the whole message, and as its best sentence.
    intents.weights[passage[0] * intentLabels.length + intentLabels.indexOf(intent)] =
      logit / 2 / featureValue(passage);
    return { intent: intents, reason: reasons };
  }

  it.each([
    ['replacement', 0.49, 'other'],
    ['replacement', 0.51, 'replacement'],
    ['refund_request', 0.64, 'other'],
    ['refund_request', 0.66, 'refund_request'],
  ])('answers %s at a probability of %d with %s', (likeliest, confidence, intent) => {
    expect(classifyText('hello', believing(likeliest, confidence))).toEqual({
      intent,
      reason: null,
      confidence,
      abstained: intent === 'other',
    });
  });

  it.each(['', ' \n', '?!', '👍'])('abstains on %j, which has no word', (text) => {
    expect(classifyText(text)).toMatchObject({ intent: 'other', confidence: 0, abstained: true });
  });
});
