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
