// Managing the endpoints of outgoing webhooks.
import { z } from 'zod';
import { pageQuerySchema } from './api.js';
import { timeSchema } from './primitives.js';
import { webhookPayloadSchema, webhookTypeSchema } from './webhook-payloads.js';

const settingsSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'must be an address such as https://example.com/hooks' })
    .max(2000, 'may have 2000 characters at most'),
  /** Empty stands for every type, including those that a later release adds. */
  types: z
    .array(webhookTypeSchema)
    .max(100)
    .overwrite((types) => [...new Set(types)]),
  enabled: z.boolean(),
});

export const newWebhookEndpointSchema = settingsSchema.partial({ types: true, enabled: true });
export type NewWebhookEndpoint = z.infer<typeof newWebhookEndpointSchema>;

export const webhookEndpointChangeSchema = settingsSchema.partial();
export type WebhookEndpointChange = z.infer<typeof webhookEndpointChangeSchema>;

export const webhookEndpointSchema = z.object({
  id: z.uuid(),
  ...settingsSchema.shape,
  /** It switched itself off, by answering 410. */
  gone: z.boolean(),
  createdAt: timeSchema,
  /** Until then, the secret before the last rotation signs too. */
  oldSecretExpiresAt: timeSchema.nullable(),
  /** How many of its deliveries have that status. A failed ping does not count. */
  pending: z.int(),
  failed: z.int(),
});
export type WebhookEndpoint = z.infer<typeof webhookEndpointSchema>;

export const webhookEndpointWithSecretSchema = webhookEndpointSchema.extend({ secret: z.string() });
export type WebhookEndpointWithSecret = z.infer<typeof webhookEndpointWithSecretSchema>;

export const secretRotationSchema = z
  .strictObject({ overlapHours: z.number().min(0).max(168).default(24) })
  .prefault({});
export type SecretRotation = z.infer<typeof secretRotationSchema>;

export const webhookAttemptSchema = z.object({
  at: timeSchema,
  outcome: z.enum([
    'delivered',
    /** It answered, with a status outside 200 to 299. */
    'status',
    'timeout',
    'unreachable',
    'unknown_host',
    'bad_certificate',
    'address_refused',
    /** The operator's key no longer opens the endpoint's secret. */
    'secret_unreadable',
  ]),
  status: z.int().nullable(),
  latencyMs: z.int(),
});
export type WebhookAttempt = z.infer<typeof webhookAttemptSchema>;

const deliveryStatusSchema = z.enum(['pending', 'delivered', 'failed']);

export const webhookDeliverySchema = z.object({
  payload: webhookPayloadSchema,
  status: deliveryStatusSchema,
  nextAttemptAt: timeSchema.nullable(),
  /** The latest ones, oldest first. */
  attempts: z.array(webhookAttemptSchema),
});
export type WebhookDelivery = z.infer<typeof webhookDeliverySchema>;

export const webhookDeliveryQuerySchema = pageQuerySchema.extend({
  status: deliveryStatusSchema.optional(),
  caseId: z.uuid().optional(),
});
export type WebhookDeliveryQuery = z.infer<typeof webhookDeliveryQuerySchema>;

export const redeliverySchema = z
  .strictObject({ eventId: z.uuid().optional(), allFailed: z.literal(true).optional() })
  .refine((given) => Object.keys(given).length === 1, 'give either eventId, or allFailed: true');
export type Redelivery = z.infer<typeof redeliverySchema>;

export const redeliveryReceiptSchema = z.object({ queued: z.int() });
export type RedeliveryReceipt = z.infer<typeof redeliveryReceiptSchema>;

export const webhookChangeSchema = z.object({
  change: z.enum(['created', 'changed', 'secret_rotated', 'redelivered', 'gone', 'deleted']),
  endpointId: z.uuid(),
});
