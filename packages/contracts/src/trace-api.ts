import { z } from 'zod';
import { authorisationSchema } from './authorisation.js';
import { caseStateSchema } from './case-state.js';
import { claimsSchema, identitySchema } from './claims.js';
import { decisionSchema } from './decision.js';
import { intakeEvents } from './intake-events.js';
import { investigationEvents } from './investigation-events.js';
import { attemptSchema, legStatusSchema, refundStatusSchema } from './ledger.js';
import { idSchema, minorUnitsSchema, timeSchema } from './primitives.js';
import { publicationNumberSchema } from './publication-api.js';
import { reviewDecisionSchema } from './review-api.js';
import { actorSchema } from './services.js';

const tracedEventSchema = z.object({
  id: z.string(),
  type: z.string(),
  source: z.string(),
  sequence: z.int(),
  time: timeSchema,
  actor: actorSchema,
  requestId: z.string(),
  data: z.unknown(),
});

const tracedCallSchema = z.object({
  kind: z.enum(['model', 'outside']),
  /** Such as `read_order`, `send_refund` or `classify`. */
  name: z.string(),
  /** Such as `answered`, `timeout` or `http_503`. */
  outcome: z.string(),
  failed: z.boolean(),
  /** Null while no answer is recorded. */
  latencyMs: z.number().nullable(),
  attempts: z.int(),
  /** It repeats a call that failed. */
  isRetry: z.boolean(),
});
export type TracedCall = z.infer<typeof tracedCallSchema>;

const timelineEntrySchema = tracedEventSchema
  .pick({ time: true, actor: true, requestId: true })
  .extend({
    eventId: z.string(),
    summary: z.string(),
    /** The state that the case entered here. */
    state: caseStateSchema.nullable(),
    call: tracedCallSchema.nullable(),
  });
export type TimelineEntry = z.infer<typeof timelineEntrySchema>;

const refundRecordSchema = z.object({
  caseId: z.string(),
  ticketId: idSchema,
  /** A keyed hash that stands for the order's owner. */
  customerKey: z.string(),
  identity: identitySchema,
  orderId: idSchema,
  revision: z.int(),
  round: z.int(),
  requestedAt: timeSchema,
  requested: claimsSchema,
  modelOutput: z.object({
    /** Intake keeps the message, and what a model wrote about it, under `messageRef`. */
    readings: z.array(intakeEvents['message.classified'].data),
    /** Intake keeps the recommendation's wording under `approvalId`. */
    recommendations: z.array(investigationEvents['investigation.finished'].data),
  }),
  publication: publicationNumberSchema,
  policyVersion: z.string(),
  decision: decisionSchema,
  reviews: z.array(
    z.object({
      /** Approval keeps the reviewer's reason under this id. */
      reviewId: z.uuid(),
      reviewer: z.string(),
      at: timeSchema,
      decision: reviewDecisionSchema,
      amountMinor: minorUnitsSchema.nullable(),
    }),
  ),
  /** Null for a request that is waiting, or that ended without one. */
  authorisation: authorisationSchema.nullable(),
  authorisedAt: timeSchema.nullable(),
  payments: z.array(
    z.object({
      legId: z.uuid(),
      paymentId: idSchema,
      amountMinor: minorUnitsSchema,
      /** Null for a leg about which the provider was never called. */
      idempotencyKey: z.string().nullable(),
      status: legStatusSchema,
      providerRefundId: idSchema.nullable(),
      lastAnswer: attemptSchema.nullable(),
    }),
  ),
  paidMinor: minorUnitsSchema,
  /** The ledger's once the executor has the refund, and until then approval's. */
  state: z.enum([
    'decided',
    'waiting',
    'held',
    'denied',
    'rejected',
    'withdrawn',
    'expired',
    'shadowed',
    'escalated',
    'authorised',
    ...refundStatusSchema.options,
  ]),
});
export type RefundRecord = z.infer<typeof refundRecordSchema>;

/** All that the trail holds on a case. None of it is anyone's prose. */
export const traceSchema = z.object({
  caseId: z.string(),
  state: caseStateSchema,
  hasEnded: z.boolean(),
  /** Why it ended, or what it waits for. */
  why: z.string(),
  counts: z.object({
    modelCalls: z.int(),
    outsideCalls: z.int(),
    retries: z.int(),
    validationFailures: z.int(),
  }),
  requestIds: z.array(z.string()),
  /** The numbers that a service's events skip, both ends included. */
  gaps: z.array(z.object({ source: z.string(), from: z.int(), to: z.int() })),
  timeline: z.array(timelineEntrySchema),
  refunds: z.array(refundRecordSchema),
  events: z.array(tracedEventSchema),
});
export type Trace = z.infer<typeof traceSchema>;
