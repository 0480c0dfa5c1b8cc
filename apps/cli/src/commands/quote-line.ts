import {
  describeIssues,
  earlierRefundSchema,
  itemSchema,
  orderFactsSchema,
  type Quote,
} from '@makegood/contracts';
import { quoteRefund, type RefusalCode } from '@makegood/money';
import { z } from 'zod';
import type { JsonLine } from '../json-lines.js';

export type QuoteAnswer =
  | Pick<Quote, 'amountMinor' | 'currency' | 'payments' | 'arithmetic'>
  | { error: string; code: RefusalCode | 'invalid_input'; line: number };

/** Only what an amount depends on. An order's id, status, dates and customer may be anything. */
const orderSchema = orderFactsSchema
  .omit({ id: true, status: true, placedAt: true, deliveredAt: true })
  .extend({
    refunds: z
      .array(
        earlierRefundSchema.omit({ id: true, createdAt: true, legId: true }).extend({
          refundId: z.string().optional(),
          status: earlierRefundSchema.shape.status.default('succeeded'),
        }),
      )
      .default([]),
  });

const requestSchema = z.object({
  order: orderSchema,
  items: z.union(
    [z.literal('all'), z.array(itemSchema)],
    'must be "all", or a list of {lineId, quantity} with whole quantities above 0',
  ),
  includeShipping: z.boolean().default(false),
  restockingFeePercent: z.number().min(0).max(100).optional(),
  stepMinor: z.int().positive().optional(),
});

/** Exports often write null for a field that is left out. No field lies deeper than this. */
function withoutNulls(value: unknown, depth = 6): unknown {
  if (typeof value !== 'object' || value === null || depth === 0) return value;
  if (Array.isArray(value)) return value.map((entry) => withoutNulls(entry, depth - 1));
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(fields.map(([key, field]) => [key, withoutNulls(field, depth - 1)]));
}

const maxMistakesShown = 5;

export function quoteLine(input: JsonLine): QuoteAnswer {
  const { line } = input;
  if ('error' in input) return { error: input.error, code: 'invalid_input', line };

  const request = requestSchema.safeParse(withoutNulls(input.value));
  if (!request.success) {
    const error = describeIssues(request.error).slice(0, maxMistakesShown).join('; ');
    return { error, code: 'invalid_input', line };
  }

  const result = quoteRefund(request.data.order, request.data);
  if (!result.ok) return { error: result.refusal.message, code: result.refusal.code, line };
  const { amountMinor, currency, payments, arithmetic } = result.quote;
  return { amountMinor, currency, payments, arithmetic };
}
