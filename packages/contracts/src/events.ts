import { z } from 'zod';
import { approvalEvents } from './approval-events.js';
import { callEvents } from './call-events.js';
import {
  event,
  judgement,
  orderRead,
  outsideActivity,
  outsideCallSchema,
  revision,
  round,
} from './event-parts.js';
import { executorEvents } from './executor-events.js';
import { historyCountsSchema, outcomeSchema } from './history-api.js';
import { intakeEvents } from './intake-events.js';
import { knowledgePinSchema } from './knowledge-api.js';
import { itemSchema } from './order.js';
import { idSchema } from './primitives.js';
import { privacyEvents } from './privacy-messages.js';
import { publicationNumberSchema } from './publication-api.js';
import { serviceNames, type ServiceName } from './services.js';
import { suiteChangeSchema } from './suite-api.js';
import { webhookChangeSchema } from './webhook-api.js';

/** Events hold ids, enums, numbers and keyed hashes. Prose stays with the service that owns it. */
export const events = {
  ...intakeEvents,

  'order.read': event('order-reader', ['intake', 'policy-engine', 'approval'], orderRead),
  'order.not_found': event(
    'order-reader',
    ['intake', 'approval'],
    round.extend({ cause: z.enum(['no_such_order', 'not_the_owner']) }),
  ),
  'order.items_unclear': event('order-reader', ['intake', 'approval'], round),
  'replacement.checked': event(
    'order-reader',
    ['intake'],
    /** Not granted when the units already have a refund or a replacement. */
    revision.extend({ items: z.array(itemSchema), granted: z.boolean() }),
  ),
  'customer.outside_activity_seen': event(
    'order-reader',
    ['policy-engine'],
    outsideActivity.extend({ customerKey: z.string() }),
  ),

  'refund.decided': event('policy-engine', ['approval'], judgement),
  'eligibility.judged': event('policy-engine', ['intake'], judgement),
  'policy.described': event(
    'policy-engine',
    ['intake'],
    z.object({
      policyVersion: z.string(),
      windowDays: z.int(),
      windowFrom: z.enum(['delivery', 'order']),
      hasExceptions: z.boolean(),
      otherWindows: z
        .object({ byCategory: z.record(idSchema, z.int()), byReason: z.record(idSchema, z.int()) })
        .optional(),
      question: z.int().optional(),
    }),
  ),
  'document.registered': event('policy-engine', ['intake'], knowledgePinSchema),
  'publication.changed': event(
    'policy-engine',
    [],
    z.object({
      change: z.enum(['drafted', 'signed_off', 'published', 'rolled_back']),
      publication: publicationNumberSchema,
      policyVersion: z.string(),
    }),
  ),
  'suite.changed': event('policy-engine', [], suiteChangeSchema),
  'history.imported': event('policy-engine', [], historyCountsSchema),
  'history.cleared': event('policy-engine', [], historyCountsSchema),
  'outcome.reported': event('policy-engine', [], outcomeSchema),

  ...approvalEvents,

  ...executorEvents,

  ...privacyEvents,

  'webhook_endpoint.changed': event('audit', [], webhookChangeSchema),

  ...callEvents,
  'outside.called': event(serviceNames, [], outsideCallSchema),
  'message.dead_lettered': event(
    serviceNames,
    ['intake', 'approval'],
    z.object({ messageId: z.string(), name: z.string(), attempts: z.int() }),
  ),
  'message.redriven': event(
    serviceNames,
    [],
    z.object({ messageId: z.string(), name: z.string() }),
  ),
};

export type EventName = keyof typeof events;
export type EventData<Name extends EventName> = z.infer<(typeof events)[Name]['data']>;

export function isEventName(name: string): name is EventName {
  return Object.hasOwn(events, name);
}

export function subscribersOf(name: EventName): ServiceName[] {
  return [...events[name].to, 'audit'];
}

/** The topic on which audit publishes the sealed trail. */
export const auditTopic = 'makegood.audit';
