import { z } from 'zod';
import { itemSelectionSchema } from './order.js';

export const channelSchema = z.enum(['email', 'chat', 'phone']);
export type Channel = z.infer<typeof channelSchema>;

export const intentSchema = z.enum([
  'refund_request',
  'refund_status',
  'refund_policy',
  'invoice_question',
  'replacement',
  'human_agent',
  'other',
]);
export type Intent = z.infer<typeof intentSchema>;

export const reasonSchema = z.enum([
  'damaged',
  'defective',
  'wrong_item',
  'not_as_described',
  'not_received',
  'changed_mind',
  'cancelled',
  'duplicate_charge',
  'other',
]);
export type Reason = z.infer<typeof reasonSchema>;

/** Why an order is read. Only `refund` can lead to a payment. */
export const purposeSchema = z.enum(['refund', 'eligibility', 'status', 'invoice', 'replacement']);
export type Purpose = z.infer<typeof purposeSchema>;

/** Weakest first. */
export const identityLevels = ['unverified', 'email_match', 'authenticated'] as const;
export const identitySchema = z.enum(identityLevels);
export type Identity = z.infer<typeof identitySchema>;

/** What the customer says, as a classifier read it. Nothing here has been verified. */
export const claimsSchema = z.object({
  reason: reasonSchema.nullable(),
  confidence: z.number().min(0).max(1),
  channel: channelSchema,
  items: itemSelectionSchema,
  /** The customer objects to a denial, or has changed the reason that they gave. */
  disputed: z.boolean().optional(),
  /** Wrong answers for this order in the day before its challenge was passed. */
  failedVerifications: z.int().nonnegative().optional(),
});
export type Claims = z.infer<typeof claimsSchema>;
