import { recommendedActionSchema } from '@makegood/contracts';
import { z } from 'zod';

/** What a model or the rules propose, before code has checked it. */
export const adviceSchema = z.object({
  action: recommendedActionSchema,
  amountMinor: z.int().nonnegative().nullable(),
  reasons: z.array(z.string()).min(1),
  lacks: z.array(z.string()),
  rule: z.string(),
  evidence: z.array(z.string()),
  draftReply: z.string(),
});
export type Advice = z.infer<typeof adviceSchema>;
