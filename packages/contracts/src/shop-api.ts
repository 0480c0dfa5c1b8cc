import { z } from 'zod';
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
