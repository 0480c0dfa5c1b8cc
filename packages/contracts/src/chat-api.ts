import { z } from 'zod';
import { customerSchema } from './api.js';
import { caseStateSchema } from './case-state.js';
import { idSchema, proseSchema, timeSchema } from './primitives.js';

export const maxChatMessageLength = 4000;

/** Sent by the shop's backend. With a `chatId`, it asks for a new token for that chat. */
export const chatRequestSchema = z.object({
  customer: customerSchema,
  chatId: z.uuid().toLowerCase().optional(),
});
export type ChatRequest = z.infer<typeof chatRequestSchema>;

export const chatGrantSchema = z.object({
  chatId: z.uuid(),
  /** The case exists from the customer's first message on. */
  caseId: z.uuid(),
  /** An agent writes into the chat by posting to this ticket. */
  ticketId: idSchema,
  token: z.string(),
  expiresAt: timeSchema,
});
export type ChatGrant = z.infer<typeof chatGrantSchema>;

export const chatMessageSchema = z.object({
  /** Chosen by the client. A message that is sent again under it counts once. */
  messageId: idSchema.optional(),
  text: proseSchema(maxChatMessageLength).trim().min(1, 'must not be empty'),
});
export type ChatMessage = z.infer<typeof chatMessageSchema>;

export const chatEntrySchema = z.object({
  id: idSchema,
  author: z.enum(['customer', 'assistant', 'agent']),
  text: z.string(),
  at: timeSchema,
});
export type ChatEntry = z.infer<typeof chatEntrySchema>;

export const chatStatusSchema = z.object({
  /** Null until the customer has written. */
  state: caseStateSchema.nullable(),
  /** An answer is on its way, so a widget can show that someone is typing. */
  working: z.boolean(),
});
export type ChatStatus = z.infer<typeof chatStatusSchema>;

export const chatViewSchema = chatStatusSchema.extend({
  messages: z.array(chatEntrySchema),
  /** Where a stream should go on from, so that it repeats none of these messages. */
  cursor: z.string(),
});
export type ChatView = z.infer<typeof chatViewSchema>;
