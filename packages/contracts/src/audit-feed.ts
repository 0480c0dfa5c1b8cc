// The trail as dashboards read it, on the audit topic and over HTTP.
import { z } from 'zod';
import { pageQuerySchema } from './api.js';
import { idSchema, sha256Schema, shopIdSchema, timeSchema } from './primitives.js';
import { actorSchema } from './services.js';

/** The event as it was sealed, with its place in the chain as three more CloudEvents extensions. */
export const auditRecordSchema = z.object({
  specversion: z.literal('1.0'),
  id: z.uuid().describe("The event's own id, the same on every delivery. De-duplicate by it."),
  source: z.string().describe('The service that it happened in, as in /makegood/approval.'),
  type: z.string().describe('As in makegood.refund.succeeded.v1.'),
  subject: z.string().describe('A case id, order/{id}, payment/{id} or shop.'),
  time: timeSchema,
  datacontenttype: z.literal('application/json'),
  shopid: shopIdSchema,
  actorkind: actorSchema.shape.kind,
  actorid: actorSchema.shape.id,
  requestid: idSchema,
  traceparent: z.string(),
  causationid: z.uuid().optional().describe('The event or job that caused it.'),
  subjectsequence: z.int().describe("Its number among its source's events on the subject."),
  data: z.unknown(),
  chainposition: z.int().positive().describe("Its number in the shop's trail, without gaps."),
  chainhash: sha256Schema,
  chainprevious: sha256Schema.describe('The chainhash of the record before it, or all zeros.'),
});
export type AuditRecord = z.infer<typeof auditRecordSchema>;

export const auditFeedQuerySchema = pageQuerySchema.extend({
  cursor: z
    .string()
    .regex(/^\d{1,15}(-[0-9a-f]{16})?$/, "must be an earlier page's cursor, or a chainposition")
    .optional(),
});
export type AuditFeedQuery = z.infer<typeof auditFeedQuerySchema>;

export const auditFeedPageSchema = z.object({
  items: z.array(auditRecordSchema),
  nextCursor: z.string().nullable().describe('Null when the page ends where the trail does.'),
  resumeCursor: z.string().describe('Gives whatever follows this page, now or later.'),
});
export type AuditFeedPage = z.infer<typeof auditFeedPageSchema>;
