import { channelSchema, identitySchema, idSchema, reasonSchema } from '@makegood/contracts';
import { IANAZone } from 'luxon';
import { z } from 'zod';
import { mistakeIn } from './conditions.js';
import { exampleSchema } from './example-schema.js';
import { amountSchema, perCurrency, readAmount } from './written-amounts.js';

/** Sorted, so that the order in which a list was written does not change the policy's version. */
function listOf<Entry extends z.ZodType<string>>(entry: Entry): z.ZodDefault<z.ZodArray<Entry>> {
  return z
    .array(entry)
    .overwrite((entries) => [...new Set(entries)].toSorted())
    .default([]);
}

const daysSchema = z.int().positive().max(36_500);

const windowSchema = z.strictObject({
  days: daysSchema,
  from: z.enum(['delivery', 'order']).default('delivery'),
  timeZone: z
    .string()
    .refine((zone) => IANAZone.isValidZone(zone), 'must be a time zone, such as Europe/Berlin')
    .optional()
    .describe('With it, a window lasts to midnight there. Without it, a day is 24 hours'),
  byCategory: z.record(idSchema, daysSchema).default({}),
  byReason: z
    .partialRecord(reasonSchema, daysSchema)
    .default({})
    .describe("A reason's window replaces the category's"),
});

export interface Limits {
  automaticUpToMinor: number;
  twoReviewersAboveMinor: number | null;
  denyAboveMinor: number | null;
}

const limitsSchema = perCurrency(
  z.strictObject({
    automaticUpTo: amountSchema,
    twoReviewersAbove: amountSchema.optional(),
    denyAbove: amountSchema.optional(),
  }),
).transform((written, context) => {
  const limits: Record<string, Limits> = {};
  for (const [currency, amounts] of Object.entries(written)) {
    const automaticUpToMinor = readAmount(amounts.automaticUpTo, currency, context, [
      currency,
      'automaticUpTo',
    ]);
    const readHigher = (setting: 'twoReviewersAbove' | 'denyAbove'): number | null => {
      const amount = amounts[setting];
      if (amount === undefined) return null;
      const path = [currency, setting];
      const amountMinor = readAmount(amount, currency, context, path);
      if (amountMinor < automaticUpToMinor) {
        context.addIssue({ code: 'custom', path, message: 'must not be below automaticUpTo' });
      }
      return amountMinor;
    };
    limits[currency] = {
      automaticUpToMinor,
      twoReviewersAboveMinor: readHigher('twoReviewersAbove'),
      denyAboveMinor: readHigher('denyAbove'),
    };
  }
  return limits;
});

const historyLimitSchema = z.strictObject({ count: z.int().positive(), days: daysSchema });
export type HistoryLimit = z.infer<typeof historyLimitSchema>;

const valueLimitSchema = z
  .strictObject({ days: daysSchema, above: perCurrency(amountSchema) })
  .transform(({ days, above }, context) => {
    const amounts = Object.entries(above).map(
      ([currency, amount]) =>
        [currency, readAmount(amount, currency, context, ['above', currency])] as const,
    );
    return { days, aboveMinor: Object.fromEntries(amounts) };
  });

const reviewSchema = z.strictObject({
  identityBelow: identitySchema.default('email_match'),
  confidenceBelow: z.number().min(0).max(1).default(0.5),
  reasons: listOf(reasonSchema),
  otherRefunds: historyLimitSchema.optional().describe('Once the customer has this many others'),
  refundedValue: valueLimitSchema
    .optional()
    .describe("Once the customer's refunds, this one included, total more"),
  disputes: historyLimitSchema.optional().describe('Once the customer has this many chargebacks'),
  notReceivedClaims: historyLimitSchema
    .optional()
    .describe('A claim of a lost parcel, once the customer has this many others'),
  failedVerifications: z
    .int()
    .positive()
    .optional()
    .describe('Once a challenge was passed after this many wrong answers'),
  everyDenial: z.boolean().default(false).describe('A reviewer has the last word on each denial'),
});

const ruleSchema = z.strictObject({
  id: z
    .string()
    .regex(/^[a-z][a-z0-9_]{0,63}$/, 'must be lower-case letters, digits and underscores'),
  when: z
    .string()
    .trim()
    .max(2000)
    .superRefine((condition, context) => {
      const message = mistakeIn(condition);
      if (message) context.addIssue({ code: 'custom', message });
    })
    .describe('A condition in CEL, such as: reason == "not_received" && amount > 50'),
  verdict: z.enum(['review', 'two_reviewers', 'deny']),
  because: idSchema.optional().describe('Shown to reviewers, and never to the customer'),
});

const rulesSchema = z
  .array(ruleSchema)
  .max(100)
  .superRefine((rules, context) => {
    rules.forEach(({ id }, at) => {
      if (rules.findIndex((rule) => rule.id === id) === at) return;
      context.addIssue({
        code: 'custom',
        path: [at, 'id'],
        message: 'is the id of an earlier rule',
      });
    });
  });

/** The policy as a shop writes it. Its output is plain JSON, with amounts in minor units. */
export const policyFileSchema = z.strictObject({
  window: windowSchema.describe('How long a customer has to ask'),
  finalSale: z
    .strictObject({ categories: listOf(idSchema), exceptFor: listOf(reasonSchema) })
    .prefault({})
    .describe('Categories that are not refunded, except for these reasons'),
  limits: limitsSchema.describe(
    "For all of an order's refunds together. A currency that is not listed goes to a reviewer",
  ),
  review: reviewSchema.prefault({}).describe('What goes to a reviewer, whatever the amount'),
  waitFor: z
    .strictObject({ confirmation: listOf(channelSchema), return: listOf(reasonSchema) })
    .prefault({})
    .describe('The channels that need a yes, and the reasons that need the goods back'),
  shipping: z
    .strictObject({
      refund: z.enum(['with_whole_order', 'always', 'never']).default('with_whole_order'),
      alwaysFor: listOf(reasonSchema),
    })
    .prefault({})
    .describe('When shipping comes back'),
  restockingFeePercent: z
    .partialRecord(reasonSchema, z.number().min(0).lt(100).multipleOf(0.01))
    .default({})
    .describe('For each reason, the share that is kept back from the lines'),
  rules: rulesSchema.default([]).describe('Your own rules. They can only make a decision stricter'),
  examples: z.array(exampleSchema).max(1000).default([]).describe('Run by "makegood policy test"'),
});
export type PolicySettings = Omit<z.infer<typeof policyFileSchema>, 'examples'>;

/** For editors. The parser checks more: amounts, time zones and conditions. */
export function policyJsonSchema(): object {
  return {
    title: 'Makegood policy',
    ...z.toJSONSchema(policyFileSchema, { io: 'input', target: 'draft-7' }),
  };
}
