// A shop's past, as it is imported: orders, tickets, refunds, and what people decided.
import { z } from 'zod';
import { channelSchema, identitySchema, reasonSchema } from './claims.js';
import { itemSchema, orderFactsSchema, orderSchema } from './order.js';
import {
  currencySchema,
  idSchema,
  minorUnitsSchema,
  sha256Schema,
  timeSchema,
} from './primitives.js';

export const pastOrderSchema = orderFactsSchema.extend({
  /** Only a keyed hash of it is kept. Without one, the order has no customer's history. */
  customer: orderSchema.shape.customer.default({}),
});
export type PastOrder = z.infer<typeof pastOrderSchema>;

/** A ticket that asked for a refund, as it was understood. Its text is not taken. */
export const pastTicketSchema = z.strictObject({
  ticketId: idSchema,
  orderId: idSchema,
  requestedAt: timeSchema,
  channel: channelSchema.default('email'),
  identity: identitySchema.default('email_match'),
  reason: reasonSchema.nullable().default(null),
  confidence: z.number().min(0).max(1).default(1),
  /** An item without a quantity is all of its line. */
  items: z
    .union([
      z.literal('all'),
      z
        .array(itemSchema.partial({ quantity: true }))
        .min(1)
        .max(1000),
    ])
    .default('all'),
});
export type PastTicket = z.infer<typeof pastTicketSchema>;

/** Money that went back: a refund, or a dispute that the shop lost. */
export const pastRefundSchema = z.strictObject({
  /** Unique within its order. */
  id: idSchema,
  orderId: idSchema,
  kind: z.enum(['refund', 'dispute']).default('refund'),
  /** A failed refund, or a dispute that was won, moved no money. */
  failed: z.boolean().default(false),
  amountMinor: minorUnitsSchema,
  currency: currencySchema,
  at: timeSchema,
  lines: z.array(itemSchema).max(1000).optional(),
  reason: reasonSchema.optional(),
});
export type PastRefund = z.infer<typeof pastRefundSchema>;

/** What people did about a ticket, whether it was imported or decided in shadow mode. */
export const outcomeSchema = z
  .strictObject({
    ticketId: idSchema,
    verdict: z.enum(['approved', 'denied']),
    /** In the order's currency. Left out, only the verdict is compared. */
    amountMinor: minorUnitsSchema.optional(),
    decidedAt: timeSchema.optional(),
  })
  .refine(({ verdict, amountMinor }) => verdict === 'approved' || !amountMinor, {
    path: ['amountMinor'],
    error: 'goes only with "approved"',
  });
export type Outcome = z.infer<typeof outcomeSchema>;

export const maxRecordsPerBatch = 2000;

function batchOf<Entry extends z.ZodType>(entry: Entry): z.ZodDefault<z.ZodArray<Entry>> {
  return z.array(entry).max(maxRecordsPerBatch).default([]);
}

export const importProgressSchema = z.object({
  /** How many of the file's records have been taken. */
  records: z.int().nonnegative(),
  finished: z.boolean(),
});
export type ImportProgress = z.infer<typeof importProgressSchema>;

/** Taken whole or not at all. A record replaces the one with its id, so a batch can be sent again. */
export const historyBatchSchema = z.strictObject({
  orders: batchOf(pastOrderSchema),
  tickets: batchOf(pastTicketSchema),
  refunds: batchOf(pastRefundSchema),
  outcomes: batchOf(outcomeSchema),
  /** Saved with the batch, for an import that may have to resume. `id` stands for the file. */
  progress: importProgressSchema.extend({ id: sha256Schema }).optional(),
});
export type HistoryBatch = z.infer<typeof historyBatchSchema>;
export type HistoryBatchInput = z.input<typeof historyBatchSchema>;

export const historyCountsSchema = z.object({
  orders: z.int(),
  tickets: z.int(),
  refunds: z.int(),
  outcomes: z.int(),
});
export type HistoryCounts = z.infer<typeof historyCountsSchema>;

/** They are kept, and count once what they name arrives. */
const unmatchedSchema = z.object({ count: z.int(), examples: z.array(idSchema) });

export const historySummarySchema = historyCountsSchema.extend({
  /** The examples are ticket ids. */
  ticketsWithoutOrder: unmatchedSchema,
  /** The examples are order ids. */
  refundsWithoutOrder: unmatchedSchema,
  /** The examples are ticket ids. */
  outcomesWithoutTicket: unmatchedSchema,
});
export type HistorySummary = z.infer<typeof historySummarySchema>;
