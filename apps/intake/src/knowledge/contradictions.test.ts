import { describe, expect, it } from '@jest/globals';
import type { Passage } from '@makegood/contracts';
import { findContradictions, type PolicyWindows } from './contradictions.js';

const plain: PolicyWindows = { days: 30, from: 'delivery' };
const varied: PolicyWindows = {
  ...plain,
  byCategory: { electronics: 14 },
  byReason: { defective: 365 },
};

/** Takes "text", or "heading # text". */
function passageOf(written: string, document = 'returns', position = 1): Passage {
  const [text = '', heading = null] = written.split(' # ').reverse();
  return { id: `${document}.1.${position}`, document, version: 1, heading, text };
}

describe('against the policy', () => {
  it.each<[string, PolicyWindows]>([
    ['You can return items within 60 days.', plain],
    ['We have a 14-day return policy.', plain],
    ['Returns are accepted for two weeks.', plain],
    ['You have forty-five (45) days to send it back.', plain],
    ['We will refund anything that is returned within 90 days.', plain],
    ['Return it within 60 days and we will process your refund within 5 days.', plain],
    ['Refunds must be requested within 7 days.', plain],
    ['Returns # You have 21 days.', plain],
    ['Return it within 30 days of purchase.', plain],
    ['Electronics can be returned within 14 days.', plain],
    ['Electronics can be returned within 30 days.', varied],
    ['Electronics # Return them within 30 days.', varied],
    ['Any item can be returned within 14 days.', varied],
    ['Returns are accepted for 30 days, or 7 days for electronics.', varied],
  ])('"%s" is a contradiction', (text, policy) => {
    expect(findContradictions([passageOf(text)], policy)).toMatchObject([
      { between: 'passage_and_policy', passageIds: ['returns.1.1'] },
    ]);
  });

  it.each<[string, PolicyWindows]>([
    ['You can ask for a refund within thirty days of receiving your order.', plain],
    ['You have a month to return it.', plain],
    ['We do not accept returns after 30 days.', plain],
    ['Refunds take 5 to 10 business days.', plain],
    ['Refunds are issued within 7 days.', plain],
    ['We will refund you within 14 days of receiving your return.', plain],
    ['Your refund should arrive in 3-5 days.', plain],
    ['The return label is valid for 7 days.', plain],
    ['Besides returns, there is a 2-year warranty.', plain],
    ['A customer with three refunds in 90 days goes to a reviewer.', plain],
    ['Can I return something after 60 days?', plain],
    ['Laptops can be returned within 14 days.', varied],
    ['Faulty goods can be returned for one year.', varied],
    ['Everything except electronics can be returned within 30 days.', varied],
    ['Returns are accepted for 30 days, or 14 days for electronics.', varied],
  ])('"%s" is none', (text, policy) => {
    expect(findContradictions([passageOf(text)], policy)).toEqual([]);
  });

  it('quotes both sides', () => {
    expect(findContradictions([passageOf('Return it in 9 days.')], plain)[0]?.explanation).toBe(
      'returns (version 1) says "Return it in 9 days.", but the policy gives 30 days from delivery.',
    );
  });
});

describe('between documents', () => {
  const between = (one: string, other: string) =>
    findContradictions([passageOf(one), passageOf(other, 'faq')]);

  it.each([
    ['You may return items within 30 days.', 'Our return window is two weeks.'],
    ['Sale items can be returned.', 'Sale items are non-refundable.'],
    ["You can't return gift cards.", 'We refund gift cards.'],
    ['The restocking fee is 10%.', 'A restocking fee of 15 percent applies.'],
    ['We charge no restocking fee.', 'We charge a restocking fee of $5.'],
    ['Return postage is free.', 'Customers are responsible for return shipping costs.'],
    ['Return postage is free: we email you a prepaid label.', 'You pay for return shipping.'],
    ['Refunds take 5 business days.', 'A refund takes 10 working days.'],
  ])('"%s" contradicts "%s"', (one, other) => {
    expect(between(one, other)).toMatchObject([
      { between: 'passages', passageIds: ['returns.1.1', 'faq.1.1'] },
    ]);
  });

  it.each([
    ['Return it within 30 days.', 'We do not accept returns after a month.'],
    ['Opened items cannot be returned.', 'Unopened items can be returned.'],
    ['Sale items cannot be returned.', 'Faulty sale items can be returned.'],
    ['Shoes # Return them within 30 days.', 'Laptops # Return them within 14 days.'],
    ['We cannot take back:\n- Gift cards\n- Food', 'Gift cards cannot be returned.'],
    ['The restocking fee is $5.00.', 'The restocking fee is $5.'],
    ['Return shipping is free for faulty items.', 'You pay for return shipping.'],
    ['Return shipping is not free.', 'You pay for return shipping.'],
  ])('"%s" agrees with "%s"', (one, other) => {
    expect(between(one, other)).toEqual([]);
  });
});

it('takes the sections of one document to be about different things', () => {
  const sections = ['Sofas # A fee of 20% applies.', 'Lamps # A fee of 5% applies.'];
  const passages = sections.map((text, index) => passageOf(text, 'fees', index + 1));
  expect(findContradictions(passages)).toEqual([]);
});
