// What several events have in common.
import { z } from 'zod';
import { claimsSchema, purposeSchema } from './claims.js';
import { decisionSchema, factsSchema, historyEntrySchema } from './decision.js';
import { disputeSchema, earlierRefundSchema } from './order.js';
import { currencySchema, idSchema, timeSchema } from './primitives.js';
import { publicationNumberSchema } from './publication-api.js';
import type { ServiceName } from './services.js';

/** Intake raises the revision when the request changes; approval, the round when it reads again. */
export const revision = z.object({ revision: z.int().positive() });
export const round = revision.extend({ round: z.int().positive() });
export const refund = round.extend({ refundId: z.uuid() });

export const orderRead = round.extend({
  ticketId: idSchema,
  purpose: purposeSchema,
  requestedAt: timeSchema,
  readAt: timeSchema,
  /** A keyed hash that stands for the order's owner. */
  customerKey: z.string(),
  /** The shop's own people who sent in any of the customer's messages. */
  filedBy: z.array(idSchema).optional(),
  facts: factsSchema,
  claims: claimsSchema,
});

export const judgement = orderRead.extend({
  history: z.array(historyEntrySchema),
  publication: publicationNumberSchema,
  policyVersion: z.string(),
  decision: decisionSchema,
});

/** What approval tells intake, so that its news can be read without the events before it. */
export const proposal = round.extend({
  decision: decisionSchema.nullable(),
  policyVersion: z.string(),
  publication: publicationNumberSchema.optional(),
});

/** All that is known of an order's refunds and disputes made elsewhere. A later one replaces it. */
export const outsideActivity = z.object({
  orderId: idSchema,
  asOf: timeSchema,
  currency: currencySchema,
  refunds: z.array(earlierRefundSchema),
  disputes: z.array(disputeSchema),
});

export const modelCallSchema = z.object({
  model: z.string(),
  promptVersion: z.string(),
  outcome: z.enum(['answered', 'refused', 'truncated', 'invalid', 'unavailable']),
  latencyMs: z.number(),
  promptTokens: z.int(),
  completionTokens: z.int(),
  /** In millionths of the currency of the configured prices. Null without prices. */
  costMicros: z.number().nullable(),
});

/** Any call to the outside but a model's completion, and a refund's send or look-up. */
export const outsideCallSchema = z.object({
  /** One of a fixed set of names, such as `read_order`. */
  call: z.string(),
  outcome: z.enum([
    'answered',
    'timeout',
    'unreachable',
    'status',
    'invalid_request',
    'invalid_answer',
  ]),
  /** The HTTP status, when the outcome is `status`. */
  status: z.int().nullable(),
  /** Of all attempts together. */
  latencyMs: z.number(),
  attempts: z.int().positive(),
});

export interface EventDefinition<Data extends z.ZodType> {
  from: readonly ServiceName[];
  /** Audit receives every event, and is not listed. */
  to: readonly ServiceName[];
  data: Data;
}

export function event<Data extends z.ZodType>(
  from: ServiceName | readonly ServiceName[],
  to: readonly ServiceName[],
  data: Data,
): EventDefinition<Data> {
  return { from: typeof from === 'string' ? [from] : from, to, data };
}
