import {
  channelSchema,
  identitySchema,
  idSchema,
  reasonSchema,
  verdictSchema,
} from '@makegood/contracts';
import { z } from 'zod';
import { amountSchema, currencyCodeSchema, readAmount } from './written-amounts.js';

const daysAgo = z.int().nonnegative().max(36_500);

const givenSchema = z.strictObject({
  price: amountSchema.describe('What the one item that is asked for cost'),
  shipping: amountSchema.default(0),
  currency: currencyCodeSchema.default('USD'),
  category: idSchema.default('general'),
  reason: reasonSchema.nullable().default('damaged'),
  channel: channelSchema.default('email'),
  identity: identitySchema.default('email_match'),
  confidence: z.number().min(0).max(1).default(1),
  failedVerifications: z.int().nonnegative().default(0),
  daysSinceDelivery: daysAgo.nullable().default(1).describe('null if it was never delivered'),
  daysSinceOrder: daysAgo.optional().describe('By default, the same as daysSinceDelivery'),
  paymentMethod: idSchema.default('card'),
  otherRefunds: z
    .array(
      z.strictObject({ daysAgo, amount: amountSchema.default(1), reason: reasonSchema.optional() }),
    )
    .default([]),
  disputes: z.array(z.strictObject({ daysAgo })).default([]),
});

const expectedSchema = z.strictObject({
  verdict: verdictSchema,
  amount: amountSchema.optional(),
  reviewers: z.int().min(0).max(2).optional(),
  rule: idSchema.optional().describe('A rule that has to fire'),
  waitsFor: z.array(z.enum(['confirmation', 'return'])).optional(),
});

/** A case that a policy carries, with the decision that its author expects. */
export const exampleSchema = z
  .strictObject({ name: idSchema, given: givenSchema, expect: expectedSchema })
  .transform(({ name, given, expect }, context) => {
    const read = (amount: string | number, ...path: PropertyKey[]): number =>
      readAmount(amount, given.currency, context, path);
    const { price, shipping, otherRefunds, ...circumstances } = given;
    const { amount, ...expected } = expect;
    return {
      name,
      given: {
        ...circumstances,
        priceMinor: read(price, 'given', 'price'),
        shippingMinor: read(shipping, 'given', 'shipping'),
        otherRefunds: otherRefunds.map(({ amount: refunded, ...refund }, at) => ({
          ...refund,
          amountMinor: read(refunded, 'given', 'otherRefunds', at, 'amount'),
        })),
      },
      expect: {
        ...expected,
        amountMinor: amount === undefined ? undefined : read(amount, 'expect', 'amount'),
      },
    };
  });
export type Example = z.infer<typeof exampleSchema>;
