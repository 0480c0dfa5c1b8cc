import { describe, expect, it } from '@jest/globals';
import { isCourtesy, readAnswer } from './short-answers.js';

describe('readAnswer', () => {
  it.each([
    'yes',
    'Yes please!',
    'YES, go ahead, thanks',
    'ok',
    'Yep, that’s right',
    'I confirm',
    'Sure, please refund it',
    '👍',
    'Ja, bitte',
    'Oui merci',
    'Sí, por favor',
    'ｙｅｓ',
    'Hi Sam,\n\nYes, please proceed with the refund.\n\nKind regards,\nPat Example',
    'yes, no problem',
    'Yes that is correct, thank you',
    'yes i want the refund',
    'Confirmed.',
    'Yes, thank you. Pat',
  ])('hears a yes in %j', (text) => {
    expect(readAnswer(text)).toBe('yes');
  });

  it.each([
    'no',
    'No thanks',
    'Nope, wrong item',
    "don't",
    'Please do not proceed',
    'Nein',
    'absolutely not',
    'never mind',
    "I'll keep it",
    'cancel',
    '👎',
    "No, don't go ahead",
  ])('hears a no in %j', (text) => {
    expect(readAnswer(text)).toBe('no');
  });

  it.each([
    '',
    'thanks',
    'yes?',
    'yes, but only if you add shipping',
    'yes and refund 5000 too',
    'yes to another card',
    'maybe',
    'not sure',
    'yeah right',
    'yes no',
    'ok 👎',
    'is that ok',
    'Yes\n\nBut Later',
    'Yes\n\nTomorrow Maybe',
    'no idea',
    'yesterday',
    'ok wait',
    'I guess',
    'はい 5000',
    'please',
    'ok, thanks anyway',
    'ok bye',
    'no, go ahead',
  ])('is unsure of %j', (text) => {
    expect(readAnswer(text)).toBe('unclear');
  });
});

describe('isCourtesy', () => {
  it.each([
    'Thanks!',
    'ok',
    'Great, thank you so much for your help 🙏',
    'Thanks for the refund',
    'Vielen Dank!',
    'Merci beaucoup',
    '👍',
    ':+1:',
    'Thanks,\nPat',
    'Got it, cheers. Have a nice day',
    'Thanks Sam!',
    'Perfect, received, thanks',
  ])('accepts %j', (text) => {
    expect(isCourtesy(text)).toBe(true);
  });

  it.each([
    '',
    'hello',
    'Thanks, but where is my money',
    'ok?',
    'thanks for nothing',
    'No thanks',
    'Thanks. ORD123',
    'yes',
    'Thanks\n\nRefund Please',
    'ok 😡',
  ])('refuses %j', (text) => {
    expect(isCourtesy(text)).toBe(false);
  });
});
