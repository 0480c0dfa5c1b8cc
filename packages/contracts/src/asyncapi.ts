// Describes the audit topic and the outgoing webhooks, from the schemas that the services use.
import { z } from 'zod';
import { auditRecordSchema } from './audit-feed.js';
import type { EventDefinition } from './event-parts.js';
import { events } from './events.js';
import { jsonSchemaOf } from './json-schema.js';
import { webhookPayloadSchemas } from './webhook-payloads.js';

type Messages = Record<string, object>;

/** As input, since a record holds what was sent, with no default filled in. */
function schemaOf(schema: z.ZodType): object {
  return jsonSchemaOf(schema, 'input', 'draft-07');
}

function recordMessage(name: string, { from, data }: EventDefinition<z.ZodType>): object {
  const type = `makegood.${name}.v1`;
  const source = z.enum(from.map((service) => `/makegood/${service}`));
  const own = z.object({ type: z.literal(type), source, data });
  return {
    name: type,
    contentType: 'application/cloudevents+json',
    payload: { allOf: [{ $ref: '#/components/schemas/AuditRecord' }, schemaOf(own)] },
    bindings: { kafka: { key: { type: 'string', description: "The record's subject." } } },
  };
}

function webhookMessage(name: string, payload: z.ZodType): object {
  const headers = z.object({
    'webhook-id': z.uuid(),
    'webhook-timestamp': z.string().describe('When this attempt was made, in Unix seconds.'),
    'webhook-signature': z.string().describe('One for each secret in force, with spaces between.'),
  });
  return {
    name,
    contentType: 'application/json',
    headers: schemaOf(headers),
    payload: schemaOf(payload),
  };
}

function messagesOf<T>(all: Record<string, T>, build: (name: string, one: T) => object): Messages {
  return Object.fromEntries(Object.entries(all).map(([name, one]) => [name, build(name, one)]));
}

export function asyncApiDocument(namespace = 'makegood'): object {
  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Makegood',
      version: '1',
      description:
        'Within a version of a type, fields and enum values are only added, and new types may appear. Ignore what you do not know.',
    },
    channels: {
      audit: {
        address: `${namespace}.audit`,
        description:
          "A Kafka topic of every shop's sealed trail, as CloudEvents 1.0 in structured mode, at least once and in any order. GET /v1/audit/records gives one shop's records in order.",
        messages: messagesOf<EventDefinition<z.ZodType>>(events, recordMessage),
      },
      webhooks: {
        address: null,
        description: "POSTs to a shop's endpoints, signed under Standard Webhooks.",
        messages: messagesOf<z.ZodType>(webhookPayloadSchemas, webhookMessage),
      },
    },
    operations: {
      publishRecord: { action: 'send', channel: { $ref: '#/channels/audit' } },
      sendWebhook: {
        action: 'send',
        channel: { $ref: '#/channels/webhooks' },
        bindings: { http: { method: 'POST' } },
      },
    },
    components: { schemas: { AuditRecord: schemaOf(auditRecordSchema) } },
  };
}
