import { channelSchema, identitySchema, idSchema, reasonSchema } from '@makegood/contracts';
import { minorUnitDigits, parseMajorUnits, toMajorUnits } from '@makegood/money';
import { z } from 'zod';

/** Sorted, so that the order in which a list was written does not change the policy's version. */
function listOf<Entry extends z.ZodType<string>>(entry: Entry): z.ZodDefault<z.ZodArray<Entry>> {
  return z
    .array(entry)
    .overwrite((entries) => [...new Set(entries)].toSorted())
    .default([]);
}

const daysSchema = z.int().positive().max(36_500);

const amountSchema = z.union([z.string(), z.number()], 'must be an amount, such as 100.00');

/** Beyond 15 digits, the number that YAML read may not be the one that was written. */
function readAmount(amount: string | number, currency: string): number | null {
  const amountMinor = parseMajorUnits(String(amount), currency);
  const mayBeRounded = typeof amount === 'number' && amountMinor !== null && amountMinor >= 1e15;
  return mayBeRounded ? null : amountMinor;
}

export interface Limits {
  automaticUpToMinor: number;
  twoReviewersAboveMinor: number | null;
}

const limitsSchema = z
  .record(
    z.string().regex(/^[A-Z]{3}$/),
    z.strictObject({ automaticUpTo: amountSchema, twoReviewersAbove: amountSchema.optional() }),
    {
      error: ({ code }) =>
        code === 'invalid_key' ? 'must be a currency code in capitals, such as USD' : undefined,
    },
  )
  .transform((written, context) => {
    const limits: Record<string, Limits> = {};
    for (const [currency, amounts] of Object.entries(written)) {
      const complain = (setting: string, message: string): void =>
        context.addIssue({ code: 'custom', path: [currency, setting], message });

      const read = (setting: keyof typeof amounts): number | null => {
        const amount = amounts[setting];
        if (amount === undefined) return null;
        const amountMinor = readAmount(amount, currency);
        if (amountMinor === null) {
          const digits = minorUnitDigits(currency);
          const example = toMajorUnits(1500 * 10 ** digits, currency);
          const rule = `no sign or thousands separator, at most ${digits} decimals and 15 digits`;
          complain(setting, `must be written like ${example}, with ${rule}`);
        }
        return amountMinor;
      };

      const automaticUpToMinor = read('automaticUpTo') ?? 0;
      const twoReviewersAboveMinor = read('twoReviewersAbove');
      if (twoReviewersAboveMinor !== null && twoReviewersAboveMinor < automaticUpToMinor) {
        complain('twoReviewersAbove', 'must not be below automaticUpTo');
      }
      limits[currency] = { automaticUpToMinor, twoReviewersAboveMinor };
    }
    return limits;
  });

const historyLimitSchema = z.strictObject({ count: z.int().positive(), days: daysSchema });
export type HistoryLimit = z.infer<typeof historyLimitSchema>;

/** The policy as a shop writes it. Its output is plain JSON, with amounts in minor units. */
export const policyFileSchema = z.strictObject({
  window: z.strictObject({
    days: daysSchema,
    from: z.enum(['delivery', 'order']).default('delivery'),
    byCategory: z.record(idSchema, daysSchema).default({}),
    /** A reason's window replaces the category's. */
    byReason: z.partialRecord(reasonSchema, daysSchema).default({}),
  }),
  finalSale: z
    .strictObject({ categories: listOf(idSchema), exceptFor: listOf(reasonSchema) })
    .prefault({}),
  limits: limitsSchema,
  review: z
    .strictObject({
      identityBelow: identitySchema.default('email_match'),
      confidenceBelow: z.number().min(0).max(1).default(0.5),
      reasons: listOf(reasonSchema),
      otherRefunds: historyLimitSchema.optional(),
      disputes: historyLimitSchema.optional(),
      everyDenial: z.boolean().default(false),
    })
    .prefault({}),
  waitFor: z
    .strictObject({ confirmation: listOf(channelSchema), return: listOf(reasonSchema) })
    .prefault({}),
  shipping: z
    .strictObject({
      refund: z.enum(['with_whole_order', 'always', 'never']).default('with_whole_order'),
      alwaysFor: listOf(reasonSchema),
    })
    .prefault({}),
  restockingFeePercent: z
    .partialRecord(reasonSchema, z.number().min(0).lt(100).multipleOf(0.01))
    .default({}),
});
export type PolicySettings = z.infer<typeof policyFileSchema>;
