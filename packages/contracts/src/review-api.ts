import { z } from 'zod';
import { caseViewSchema, messageViewSchema, pageQuerySchema } from './api.js';
import { channelSchema, claimsSchema, intentSchema, reasonSchema } from './claims.js';
import {
  decisionSchema,
  factsSchema,
  firedRuleSchema,
  historyEntrySchema,
  quoteSchema,
  verdictSchema,
} from './decision.js';
import {
  currencySchema,
  idSchema,
  minorUnitsSchema,
  proseSchema,
  timeSchema,
} from './primitives.js';

export const approvalStatusSchema = z.enum(['pending', 'approved', 'rejected', 'void']);
export type ApprovalStatus = z.infer<typeof approvalStatusSchema>;

const amountInQuery = z
  .string()
  .regex(/^\d{1,15}$/, 'must be a whole number of minor units')
  .transform(Number);

export const approvalsQuerySchema = pageQuerySchema.extend({
  status: approvalStatusSchema.default('pending'),
  caseId: z.uuid().optional(),
  orderId: idSchema.optional(),
  currency: currencySchema.optional(),
  minAmountMinor: amountInQuery.optional(),
  maxAmountMinor: amountInQuery.optional(),
  /** The id of a rule that fired. */
  rule: idSchema.optional(),
  escalated: z.stringbool().optional(),
  claimed: z.enum(['me', 'nobody']).optional(),
});
export type ApprovalsQuery = z.infer<typeof approvalsQuerySchema>;

export const queueCountSchema = z.object({ pending: z.int() });

const reasonGiven = proseSchema(4000).trim().min(1, 'say why, for the audit trail');

export const reviewDecisionSchema = z.enum([
  'approved',
  'rejected',
  'needs_review',
  'ask_customer',
]);

const reviewFields = z.object({
  decision: reviewDecisionSchema,
  reason: reasonGiven,
  /** With `approved`: pay this, which may be less than was proposed. */
  amountMinor: z.int().positive().optional(),
  /** With `ask_customer`: what the customer is asked, word for word. */
  question: proseSchema(2000).trim().min(1).optional(),
});

/** Strict, or a misspelt `amountMinor` would approve the whole amount. */
export const reviewSchema = z
  .strictObject(reviewFields.shape)
  .refine(({ decision, amountMinor }) => amountMinor === undefined || decision === 'approved', {
    path: ['amountMinor'],
    error: 'goes only with "approved"',
  })
  .refine(({ decision, question }) => (question !== undefined) === (decision === 'ask_customer'), {
    path: ['question'],
    error: 'is needed with "ask_customer", and goes with nothing else',
  });
export type Review = z.infer<typeof reviewSchema>;

export const recordedReviewSchema = reviewFields.extend({
  id: z.uuid(),
  /** As the trail names them. */
  reviewer: z.string(),
  reviewerName: z.string(),
  at: timeSchema,
});
export type RecordedReview = z.infer<typeof recordedReviewSchema>;

export const bulkReviewSchema = z.strictObject({
  ids: z.array(z.uuid().toLowerCase()).min(1).max(100),
  decision: reviewDecisionSchema.exclude(['ask_customer']),
  reason: reasonGiven,
});
export type BulkReview = z.infer<typeof bulkReviewSchema>;

/** Each has the status and the detail that deciding it alone would have had. */
export const bulkOutcomeSchema = z.object({
  results: z.array(z.object({ id: z.uuid(), status: z.int(), detail: z.string().nullable() })),
});
export type BulkOutcome = z.infer<typeof bulkOutcomeSchema>;

export const claimRequestSchema = z.strictObject({ takeOver: z.boolean().optional() }).default({});
export type ClaimRequest = z.infer<typeof claimRequestSchema>;

export const exceptionSchema = z.strictObject({
  reason: reasonGiven,
  amountMinor: z.int().positive().optional(),
});
export type Exception = z.infer<typeof exceptionSchema>;

export const approvalViewSchema = z.object({
  id: z.uuid(),
  caseId: z.uuid(),
  status: approvalStatusSchema,
  orderId: idSchema,
  /** What would be paid: the proposal, or the least that a reviewer has approved. */
  amountMinor: minorUnitsSchema,
  currency: z.string(),
  /** The customer's. */
  reason: reasonSchema.nullable(),
  recommendation: z.object({
    verdict: verdictSchema,
    rules: z.array(firedRuleSchema),
    quote: quoteSchema.nullable(),
  }),
  reviewersNeeded: z.int(),
  reviews: z.array(recordedReviewSchema),
  /** Past its deadline, or passed on with `needs_review`. */
  escalated: z.boolean(),
  needsSenior: z.boolean(),
  /** Set once a reviewer has asked the customer something. */
  question: z.enum(['asked', 'answered']).nullable(),
  claim: z.object({ reviewer: z.string(), reviewerName: z.string(), until: timeSchema }).nullable(),
  createdAt: timeSchema,
  deadline: timeSchema,
});
export type ApprovalView = z.infer<typeof approvalViewSchema>;

/** Approval's side of a case: its latest decision, and all that it rests on. */
export const proposalViewSchema = z.object({
  /** Verified with the shop and the provider, at `readAt`. */
  facts: factsSchema,
  readAt: timeSchema,
  /** What the customer says. Nothing in it is verified. */
  claims: claimsSchema,
  requestedAt: timeSchema,
  history: z.array(historyEntrySchema),
  decision: decisionSchema,
  policyVersion: z.string(),
  /** Oldest first. At most one is pending. */
  approvals: z.array(approvalViewSchema),
  /** Why the caller could not approve the pending one in full, or grant the exception. */
  obstacle: z.string().nullable(),
  /** The policy denied it, and a reviewer may overrule that. */
  allowsException: z.boolean(),
});
export type ProposalView = z.infer<typeof proposalViewSchema>;

/** Order-reader's side of a case: the names of the lines that the facts give by id. */
export const orderNamesSchema = z.object({
  orderId: idSchema,
  lines: z.array(z.object({ id: idSchema, name: z.string() })),
});
export type OrderNames = z.infer<typeof orderNamesSchema>;

export const previewQuerySchema = z.object({ amountMinor: amountInQuery.optional() });
export type PreviewQuery = z.infer<typeof previewQuerySchema>;

/** Intake's side of a case. */
export const conversationViewSchema = z.object({
  case: caseViewSchema,
  channel: channelSchema,
  customer: z.object({ email: z.string(), id: z.string().nullable() }),
  /** How the request was read. Null until a message has been. */
  reading: z
    .object({
      intent: intentSchema,
      reason: reasonSchema.nullable(),
      confidence: z.number(),
      /** Null for the built-in classifier. */
      model: z.string().nullable(),
    })
    .nullable(),
  /** Oldest first. Makegood's own replies are in `case.replies`. */
  messages: z.array(messageViewSchema),
  /** What the customer would be told once it is paid, or rejected. Null with no amount to pay. */
  previews: z.object({ approved: z.string(), rejected: z.string() }).nullable(),
});
export type ConversationView = z.infer<typeof conversationViewSchema>;
