import { z } from 'zod';
import { itemSchema } from './order.js';
import { idSchema } from './primitives.js';

/**
 * What intake posts to a generic helpdesk's `replyUrl`, signed under Standard Webhooks. The
 * `webhook-id` is the `replyId`, and a helpdesk that has seen it must not send the text again.
 */
export const outgoingReplySchema = z.object({
  replyId: z.uuid(),
  caseId: z.uuid(),
  ticketId: idSchema,
  text: z.string(),
});
export type OutgoingReply = z.infer<typeof outgoingReplySchema>;

/** Posted to `createTicketUrl`, signed the same way. One `handoverId` must open one ticket. */
export const ticketRequestSchema = z.object({
  handoverId: z.uuid(),
  kind: z.enum(['person', 'replacement']),
  cause: z.string(),
  caseId: z.uuid(),
  /** The customer's own ticket. */
  ticketId: idSchema,
  customerEmail: z.string(),
  orderRef: idSchema.nullable(),
  /** The units to replace. Empty for a person. */
  lines: z.array(itemSchema),
  summary: z.string(),
});
export type TicketRequest = z.infer<typeof ticketRequestSchema>;

const shopsOwnId = z.union([idSchema, z.int().transform(String)]);

export const ticketAnswerSchema = z.object({ ticketId: shopsOwnId });

/** Posted to `verifyUrl`, signed the same way. `answer` is the customer's message. */
export const challengeSchema = z.object({
  caseId: z.uuid(),
  orderRef: idSchema,
  email: z.string(),
  answer: z.string(),
});

/** A pass names whose order it is, by the shop's customer id or by the order's email address. */
export const challengeVerdictSchema = z.union([
  z.object({ verified: z.literal(true), customerId: shopsOwnId, email: idSchema.optional() }),
  z.object({ verified: z.literal(true), customerId: z.null().optional(), email: idSchema }),
  z.object({ verified: z.literal(false) }),
]);
