import { z } from 'zod';

export const caseStateSchema = z.enum([
  'received',
  'needs_information',
  'awaiting_confirmation',
  'awaiting_return',
  'awaiting_review',
  'refunding',
  'refunded',
  'denied',
  'answered',
  'escalated',
  'shadowed',
]);
export type CaseState = z.infer<typeof caseStateSchema>;

export const handoverStatusSchema = z.enum([
  'opening',
  /** A ticket with a summary exists at the shop. */
  'opened',
  /** The shop has no create-ticket action, so the list of escalated cases is the queue. */
  'listed',
  /** The action failed, and the list of escalated cases stands in for it. */
  'listed_after_failure',
]);
export type HandoverStatus = z.infer<typeof handoverStatusSchema>;
