// What a shop's endpoints receive. It is a public promise, so it names each field itself and
// does not grow when an event does.
import { z } from 'zod';
import { caseStateSchema } from './case-state.js';
import {
  currencySchema,
  idSchema,
  minorUnitsSchema,
  shopIdSchema,
  timeSchema,
} from './primitives.js';

const toldStateSchema = caseStateSchema.exclude(['shadowed']);
const caseTypes = toldStateSchema.options.map((state) => `case.${state}` as const);
export const refundWebhookTypes = ['refund.pending', 'refund.succeeded', 'refund.failed'] as const;

export const webhookTypeSchema = z.enum([...caseTypes, ...refundWebhookTypes]);
export type WebhookType = z.infer<typeof webhookTypeSchema>;

const envelope = z.object({
  id: z.uuid().describe('Also the webhook-id header, and the id of the record in the trail.'),
  timestamp: timeSchema.describe('When it happened.'),
  shopId: shopIdSchema,
});

export const webhookPayloadSchemas = {
  case: envelope.extend({
    type: z.enum(caseTypes),
    data: z.object({
      caseId: z.uuid(),
      ticketId: idSchema,
      state: toldStateSchema,
      previousState: caseStateSchema.nullable().describe('Null when the case has just opened.'),
      sequence: z.int().describe("Of a case's webhooks, the highest has its present state."),
    }),
  }),
  refund: envelope.extend({
    type: z.enum(refundWebhookTypes),
    data: z.object({
      caseId: z.uuid(),
      refundId: z.uuid(),
      orderId: idSchema,
      amountMinor: minorUnitsSchema,
      paidMinor: minorUnitsSchema.describe('What the provider has confirmed as paid.'),
      currency: currencySchema,
      providerRefundIds: z.array(idSchema),
      sequence: z.int().describe("Of a refund's webhooks, the highest is the latest news."),
    }),
  }),
  ping: envelope.extend({ type: z.literal('ping'), data: z.object({ endpointId: z.uuid() }) }),
};

export const webhookPayloadSchema = z.union(Object.values(webhookPayloadSchemas));
export type WebhookPayload = z.infer<typeof webhookPayloadSchema>;
