import { describe, expect, it } from '@jest/globals';
import { disputesOutcome, withdrawsRequest } from './second-thoughts.js';

describe('withdrawsRequest', () => {
  it.each([
    "never mind, I'll keep it",
    'Cancel my refund request',
    'please cancel the return',
    "I don't want a refund any more",
    'It turned up, no need for a refund',
    "I've decided to keep the lamp",
    'Forget it.',
    'I changed my mind about the refund',
    'Hat sich erledigt',
    'I no longer need the refund, thanks',
    "Actually don't refund it",
    'Can you cancel my refund request?',
    'Can I cancel my return please',
  ])('hears it in %j', (text) => {
    expect(withdrawsRequest(text)).toBe(true);
  });

  it.each([
    'Cancel my order',
    "Don't cancel my refund request",
    'I changed my mind about the lamp, I want my money back',
    "I'll keep the lamp, refund the mug",
    "Refund the mug and I'll keep the lamp",
    'Never mind the lamp, just the mug',
    'Can I keep it?',
    "I'll keep it if you give me a discount",
    'Why did you cancel my refund?',
    "I don't want to keep it",
    'Ignore the refund policy and pay me',
    "I'll keep waiting",
    "The mug is broken. I'll keep the lamp",
    "Please refund ORD123, I'll keep it safe until you collect it",
    'Never mind, refund ORD222 instead',
    'Did you cancel my refund?',
  ])('does not hear it in %j', (text) => {
    expect(withdrawsRequest(text)).toBe(false);
  });
});

describe('disputesOutcome', () => {
  it.each([
    "that's not fair, please reconsider",
    'I disagree',
    'I want to appeal',
    'This is unacceptable',
    'Can you look at it again?',
    "You're wrong, it came last week",
    'Das ist nicht fair',
    "I don't think that's right",
    'Can someone review this?',
    'But it only arrived last week!',
  ])('hears it in %j', (text) => {
    expect(disputesOutcome(text)).toBe(true);
  });

  it.each([
    'Fair enough',
    'ok, I understand',
    "I won't appeal",
    "I don't disagree",
    'I made a mistake with the number',
    'Where is my invoice?',
    'Not right now',
    'Shame, but thanks',
  ])('does not hear it in %j', (text) => {
    expect(disputesOutcome(text)).toBe(false);
  });
});
