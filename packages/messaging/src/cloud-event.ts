import { z } from 'zod';
import { messageSchema, type Message } from './message.js';

const typePattern = /^makegood\.(.+)\.v1$/;
const sourcePrefix = '/makegood/';

export function cloudEventType(name: string): string {
  return `makegood.${name}.v1`;
}

/** CloudEvents 1.0 in structured mode. Extensions must be lower-case and flat. */
export function toCloudEvent(message: Message): Record<string, unknown> {
  return {
    specversion: '1.0',
    id: message.id,
    source: `${sourcePrefix}${message.source}`,
    type: cloudEventType(message.name),
    subject: message.subject,
    time: message.time,
    datacontenttype: 'application/json',
    shopid: message.shopId,
    actorkind: message.actor.kind,
    actorid: message.actor.id,
    requestid: message.requestId,
    traceparent: message.traceparent,
    causationid: message.causationId ?? undefined,
    subjectsequence: message.sequence,
    data: message.data,
  };
}

const cloudEventSchema = z.looseObject({
  source: z.string().startsWith(sourcePrefix),
  type: z.string().regex(typePattern),
});

/** Throws when the value is not one of Makegood's events. */
export function fromCloudEvent(value: unknown): Message {
  const event = cloudEventSchema.parse(value);
  return messageSchema.parse({
    id: event.id,
    kind: 'event',
    name: event.type.replace(typePattern, '$1'),
    source: event.source.slice(sourcePrefix.length),
    shopId: event.shopid,
    subject: event.subject,
    time: event.time,
    actor: { kind: event.actorkind, id: event.actorid },
    requestId: event.requestid,
    traceparent: event.traceparent,
    causationId: event.causationid ?? null,
    sequence: event.subjectsequence,
    data: event.data,
  });
}
