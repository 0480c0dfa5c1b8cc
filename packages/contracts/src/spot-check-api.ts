import { z } from 'zod';
import { pageQuerySchema } from './api.js';
import { reasonSchema } from './claims.js';
import { idSchema, minorUnitsSchema, proseSchema, timeSchema } from './primitives.js';
import { falseApprovalsSchema } from './report-api.js';

const spotCheckStatusSchema = z.enum(['pending', 'agreed', 'disagreed']);

export const spotChecksQuerySchema = pageQuerySchema.extend({
  status: spotCheckStatusSchema.default('pending'),
  caseId: z.uuid().optional(),
});
export type SpotChecksQuery = z.infer<typeof spotChecksQuerySchema>;

export const spotCheckAnswerSchema = z.strictObject({
  /** `disagreed` when the reviewer would have rejected it, or paid less. No money moves. */
  decision: spotCheckStatusSchema.exclude(['pending']),
  reason: proseSchema(4000).trim().min(1, 'say why, for the audit trail'),
});
export type SpotCheckAnswer = z.infer<typeof spotCheckAnswerSchema>;

/** An automatic refund that a reviewer looks at afterwards. */
export const spotCheckSchema = z.object({
  id: z.uuid(),
  caseId: z.uuid(),
  status: spotCheckStatusSchema,
  orderId: idSchema,
  amountMinor: minorUnitsSchema,
  currency: z.string(),
  /** The customer's. */
  reason: reasonSchema.nullable(),
  createdAt: timeSchema,
  answer: z
    .object({ reviewer: z.string(), reviewerName: z.string(), reason: z.string(), at: timeSchema })
    .nullable(),
});
export type SpotCheck = z.infer<typeof spotCheckSchema>;

/** What the safety switch goes by. */
export const spotCheckStandingSchema = z.object({
  pending: z.int(),
  barPercent: z.number(),
  falseApprovals: falseApprovalsSchema,
});
export type SpotCheckStanding = z.infer<typeof spotCheckStandingSchema>;
