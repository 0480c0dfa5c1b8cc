import { z } from 'zod';
import { idSchema, minorUnitsSchema, timeSchema } from './primitives.js';

/** The executor's answer about an order's payments, as the provider has them now. */
export const paymentCheckSchema = z.object({
  checkedAt: timeSchema,
  /** Null when the provider could not be asked. */
  payments: z
    .array(
      z.object({
        transactionId: idSchema,
        /** `pending` is charged, and the money is not yet the shop's. */
        status: z.enum(['settled', 'pending', 'not_charged', 'not_found']),
        method: idSchema.nullable(),
        chargedAt: timeSchema.nullable(),
        /** When the money became the shop's, or will. */
        settlementDate: timeSchema.nullable(),
        currency: z.string().nullable(),
        capturedMinor: minorUnitsSchema,
        refundableMinor: minorUnitsSchema,
      }),
    )
    .nullable(),
});
export type PaymentCheck = z.infer<typeof paymentCheckSchema>;
export type CheckedPayment = NonNullable<PaymentCheck['payments']>[number];

export const toolNameSchema = z.enum([
  'read_order',
  'read_history',
  'read_policy',
  'search_knowledge',
  'check_payments',
]);
export type ToolName = z.infer<typeof toolNameSchema>;

/** Something that a tool gave in this run. */
export const evidenceSchema = z.discriminatedUnion('kind', [
  z.object({ id: z.string(), kind: z.enum(['order', 'history', 'policy']) }),
  z.object({ id: z.string(), kind: z.literal('payment'), transactionId: idSchema }),
  z.object({
    id: z.string(),
    kind: z.literal('passage'),
    passageId: z.string(),
    document: z.string(),
    version: z.int(),
    heading: z.string().nullable(),
  }),
]);
export type Evidence = z.infer<typeof evidenceSchema>;

export const recommendedActionSchema = z.enum(['approve_refund', 'deny_refund', 'needs_more_info']);

/** Advice for the reviewer. Nothing acts on it. */
export const recommendationSchema = z.object({
  action: recommendedActionSchema,
  madeBy: z.enum(['model', 'rules']),
  model: z.string().nullable(),
  /** From the case, never from a model. */
  customer: z.object({ email: z.string(), id: z.string().nullable() }),
  /** Set for `approve_refund`. */
  amountMinor: minorUnitsSchema.nullable(),
  currency: z.string(),
  reasons: z.array(z.string()),
  /** What `needs_more_info` lacks. */
  lacks: z.array(z.string()),
  /** The id of the rule that it relies on. */
  rule: z.string(),
  /** Of what it cites, that which was read. */
  evidence: z.array(evidenceSchema),
  paymentCheck: paymentCheckSchema,
  /** It is never sent. */
  draftReply: z.string(),
  /** Why code does not stand behind it. Empty when it passed every check. */
  failedChecks: z.array(z.string()),
});
export type Recommendation = z.infer<typeof recommendationSchema>;

export const investigationPhaseSchema = z.enum([
  'investigating',
  'verifying_transaction',
  'drafting',
  'awaiting_approval',
]);
export type InvestigationPhase = z.infer<typeof investigationPhaseSchema>;

/** Why the model did not finish. The recommendation is then rule-made. */
export const investigationStopSchema = z.enum([
  'turns',
  'budget',
  'deadline',
  'model_failed',
  'interrupted',
]);
export type InvestigationStop = z.infer<typeof investigationStopSchema>;

export const toolCallSchema = z.object({
  /** Null for a tool that does not exist. */
  tool: toolNameSchema.nullable(),
  by: z.enum(['model', 'code']),
  outcome: z.enum(['answered', 'refused', 'unavailable']),
  evidence: z.array(z.string()),
  latencyMs: z.number(),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

export const investigationSchema = z.object({
  approvalId: z.uuid(),
  phase: investigationPhaseSchema,
  startedAt: timeSchema,
  /** `query` is what knowledge was searched for. */
  toolCalls: z.array(toolCallSchema.extend({ query: z.string().optional() })),
  stopped: investigationStopSchema.nullable(),
  /** Null until the last phase. */
  recommendation: recommendationSchema.nullable(),
});
export type Investigation = z.infer<typeof investigationSchema>;
