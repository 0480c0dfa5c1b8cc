import { randomBytes, randomUUID } from 'node:crypto';
import {
  actorSchema,
  idSchema,
  serviceNameSchema,
  shopIdSchema,
  timeSchema,
  type Actor,
  type EventData,
  type EventName,
  type JobData,
  type JobName,
} from '@makegood/contracts';
import { z } from 'zod';

export const messageSchema = z.object({
  id: z.uuid(),
  kind: z.enum(['event', 'job']),
  name: idSchema,
  source: serviceNameSchema,
  shopId: shopIdSchema,
  /** A case id, `order/{id}`, `payment/{id}` or `shop`. */
  subject: z.string().min(1).max(300),
  time: timeSchema,
  actor: actorSchema,
  requestId: idSchema,
  traceparent: z.string(),
  causationId: z.uuid().nullable(),
  /** An event's number among its service's events on this subject. A job has 0. */
  sequence: z.int().nonnegative(),
  data: z.unknown(),
});
export type Message = z.infer<typeof messageSchema>;

export type MessageName = EventName | JobName;

type DataOf<Name extends MessageName> = Name extends EventName
  ? EventData<Name>
  : Name extends JobName
    ? JobData<Name>
    : never;

/** Given several names, a union that `name` tells apart. */
export type MessageOf<Name extends MessageName> = {
  [Each in Name]: Omit<Message, 'name' | 'data'> & { name: Each; data: DataOf<Each> };
}[Name];

/** Who set something off, and what it is about. Outgoing messages inherit it. */
export interface Origin {
  shopId: string;
  subject: string;
  /** Left out, the service itself acted. */
  actor?: Actor;
  requestId: string;
  traceparent: string;
  causationId: string | null;
}

/** A commit caused by a message also settles that message. One caused by an origin does not. */
export type Cause = Message | Origin;

export function isMessage(cause: Cause): cause is Message {
  return 'id' in cause;
}

export function originOf(cause: Cause): Origin {
  if (!isMessage(cause)) return cause;
  const { shopId, subject, requestId, traceparent, id } = cause;
  return { shopId, subject, requestId, traceparent, causationId: id };
}

export function newTraceparent(): string {
  const random = randomBytes(24).toString('hex');
  return `00-${random.slice(0, 32)}-${random.slice(32)}-01`;
}

export function newOrigin(shopId: string, subject: string): Origin {
  return {
    shopId,
    subject,
    requestId: randomUUID(),
    traceparent: newTraceparent(),
    causationId: null,
  };
}

/** The subject of what concerns a whole shop, such as its controls. */
export const shopSubject = 'shop';

export function isAboutCase(cause: Cause): boolean {
  return z.uuid().safeParse(cause.subject).success;
}
