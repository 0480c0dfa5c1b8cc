import { z } from 'zod';
import { principalSchema } from './access-api.js';
import { authorisationSchema } from './authorisation.js';
import { caseStateSchema, handoverStatusSchema } from './case-state.js';
import { channelSchema, intentSchema, reasonSchema } from './claims.js';
import { controlsSchema } from './controls.js';
import { denialSchema, gateKindSchema } from './decision.js';
import {
  event,
  judgement,
  modelCallSchema,
  orderRead,
  outsideActivity,
  proposal,
  refund,
  revision,
  round,
} from './event-parts.js';
import { historyCountsSchema, outcomeSchema } from './history-api.js';
import { investigationEvents } from './investigation-events.js';
import { documentAudienceSchema, knowledgePinSchema } from './knowledge-api.js';
import { attemptSchema, brakeSchema, refundSummarySchema, returnCauseSchema } from './ledger.js';
import { itemSchema } from './order.js';
import { idSchema, minorUnitsSchema, timeSchema } from './primitives.js';
import { publicationNumberSchema } from './publication-api.js';
import { reviewDecisionSchema } from './review-api.js';
import { serviceNames, type ServiceName } from './services.js';
import { suiteChangeSchema } from './suite-api.js';

/** Events hold ids, enums, numbers and keyed hashes. Prose stays with the service that owns it. */
export const events = {
  'message.received': event(
    'intake',
    [],
    z.object({ ticketId: idSchema, messageRef: z.uuid(), channel: channelSchema }),
  ),
  'message.classified': event(
    'intake',
    [],
    z.object({
      messageRef: z.uuid(),
      intent: intentSchema,
      orderRef: idSchema.nullable(),
      reason: reasonSchema.nullable(),
      confidence: z.number(),
      classifier: z.enum(['built_in', 'model']),
      /** Null only before the shop's first publication has reached intake. */
      publication: publicationNumberSchema.nullable(),
      modelCall: modelCallSchema.nullable(),
    }),
  ),
  'refund.requested': event(
    'intake',
    ['approval'],
    revision.extend({ orderRef: idSchema, reason: reasonSchema.nullable() }),
  ),
  'request.withdrawn': event('intake', ['approval'], revision),
  'confirmation.answered': event(
    'intake',
    ['approval'],
    z.object({ correlationKey: z.string(), confirmed: z.boolean() }),
  ),
  /** A reviewer's question. It is not sent while an agent has the ticket. */
  'customer.asked': event(
    'intake',
    ['approval'],
    z.object({ approvalId: z.uuid(), sent: z.boolean() }),
  ),
  'customer.answered': event('intake', ['approval'], z.object({ approvalId: z.uuid() })),
  'case.moved': event(
    'intake',
    [],
    z.object({ from: caseStateSchema, to: caseStateSchema, cause: z.string() }),
  ),
  'identity.checked': event(
    'intake',
    [],
    z.object({ outcome: z.enum(['passed', 'failed', 'unavailable', 'locked']) }),
  ),
  'handover.recorded': event(
    'intake',
    [],
    z.object({
      cause: z.string(),
      status: handoverStatusSchema,
      ticketId: idSchema.nullable(),
    }),
  ),
  'agent.took_over': event('intake', [], z.object({})),
  'agent.handed_back': event('intake', [], z.object({})),
  'reply.drafted': event(
    'intake',
    [],
    /** Not accepted when the call failed or its wording did not pass the check. */
    z.object({ replyId: z.uuid(), accepted: z.boolean(), modelCall: modelCallSchema }),
  ),
  'reply.sent': event('intake', [], z.object({ replyId: z.uuid(), template: z.string() })),
  /** In shadow mode, or because an agent has the ticket. */
  'reply.withheld': event('intake', [], z.object({ replyId: z.uuid(), template: z.string() })),
  'publication.adopted': event('intake', ['policy-engine'], z.object({ activation: z.int() })),
  ...investigationEvents,
  'document.uploaded': event(
    'intake',
    [],
    knowledgePinSchema.extend({ audience: documentAudienceSchema, sha256: z.string() }),
  ),
  'document.failed': event('intake', [], knowledgePinSchema),
  'knowledge.consulted': event(
    'intake',
    [],
    z.object({
      outcome: z.enum(['quoted', 'window', 'not_covered', 'contradicted']),
      passageIds: z.array(z.string()),
    }),
  ),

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

  'refund.waiting': event(
    'approval',
    ['intake'],
    proposal.extend({ kind: gateKindSchema, correlationKey: z.string(), deadline: timeSchema }),
  ),
  'signal.received': event(
    'approval',
    [],
    round.extend({ kind: gateKindSchema, opened: z.boolean() }),
  ),
  'review.recorded': event(
    'approval',
    [],
    round.extend({
      approvalId: z.uuid(),
      /** Approval keeps the reviewer's reason under this id. */
      reviewId: z.uuid(),
      decision: reviewDecisionSchema,
      /** Set when the reviewer named the amount. */
      amountMinor: minorUnitsSchema.optional(),
      /** That amount is less than was proposed. */
      reduced: z.boolean(),
    }),
  ),
  'exception.granted': event(
    'approval',
    ['intake', 'policy-engine'],
    revision.extend({ reviewId: z.uuid() }),
  ),
  /** Approval keeps the reviewer's reason under the check's id. */
  'spot_check.answered': event(
    'approval',
    ['policy-engine'],
    revision.extend({ spotCheckId: z.uuid(), agreed: z.boolean() }),
  ),
  'access.changed': event(
    'approval',
    [],
    z.object({
      change: z.enum([
        'person_added',
        'person_changed',
        'password_set',
        'link_issued',
        'signed_in',
        'key_created',
        'key_revoked',
      ]),
      /** The person's or the key's. */
      id: idSchema,
      /** As they are after the change. */
      rights: principalSchema
        .pick({ role: true, senior: true, limits: true })
        .extend({ disabled: z.boolean() })
        .partial()
        .optional(),
    }),
  ),
  'gate.overdue': event('approval', ['intake'], proposal.extend({ kind: gateKindSchema })),
  'round.started': event('approval', [], round.extend({ cause: z.string() })),
  'refund.authorised': event(
    'approval',
    ['intake', 'policy-engine'],
    proposal.extend({ authorisation: authorisationSchema }),
  ),
  'refund.held': event('approval', ['intake'], proposal.extend({ brake: brakeSchema })),
  'refund.denied': event(
    'approval',
    ['intake', 'policy-engine'],
    proposal.extend({ denial: denialSchema }),
  ),
  'refund.rejected': event('approval', ['intake', 'policy-engine'], proposal),
  'refund.withdrawn': event(
    'approval',
    ['intake', 'policy-engine'],
    proposal.extend({ cause: z.enum(['superseded', 'declined', 'reason_missing']) }),
  ),
  'refund.expired': event('approval', ['intake', 'policy-engine'], proposal),
  'refund.shadowed': event('approval', ['intake', 'order-reader', 'policy-engine'], proposal),
  'refund.escalated': event(
    'approval',
    ['intake', 'policy-engine'],
    proposal.extend({ cause: z.string() }),
  ),
  'controls.changed': event('approval', ['intake', 'refund-executor'], controlsSchema),
  'controls.applied': event(
    ['intake', 'refund-executor'],
    ['approval'],
    z.object({ version: z.int() }),
  ),

  'authorisation.refused': event(
    'refund-executor',
    ['approval'],
    z.object({ cause: z.enum(['unsigned', 'bad_signature', 'malformed', 'wrong_case']) }),
  ),
  'refund.reserved': event('refund-executor', ['approval'], refund),
  'refund.returned': event(
    'refund-executor',
    ['approval'],
    refund.extend({ cause: returnCauseSchema, retryAt: timeSchema.nullable() }),
  ),
  'refund.cancelled': event('refund-executor', ['approval'], refund),
  'refund.already_sent': event('refund-executor', ['approval'], refund),
  'provider.called': event(
    'refund-executor',
    [],
    attemptSchema.extend({ refundId: z.uuid(), legId: z.uuid(), idempotencyKey: z.string() }),
  ),
  'refund.in_doubt': event(
    'refund-executor',
    ['intake', 'approval', 'policy-engine'],
    refundSummarySchema,
  ),
  'refund.pending': event(
    'refund-executor',
    ['intake', 'approval', 'policy-engine'],
    refundSummarySchema,
  ),
  'refund.succeeded': event(
    'refund-executor',
    ['intake', 'approval', 'policy-engine'],
    refundSummarySchema,
  ),
  /** Also for a refund that was only partly paid. */
  'refund.failed': event(
    'refund-executor',
    ['intake', 'approval', 'policy-engine'],
    refundSummarySchema,
  ),
  'refund.unresolved': event(
    'refund-executor',
    ['intake', 'approval', 'policy-engine'],
    refundSummarySchema,
  ),
  'refund.adopted': event(
    'refund-executor',
    [],
    refund.extend({ legId: z.uuid(), providerRefundId: idSchema, amountMinor: minorUnitsSchema }),
  ),
  'refund.settled': event(
    'refund-executor',
    [],
    refund.extend({
      legId: z.uuid(),
      /** The executor keeps the operator's reason under this id. */
      settlementId: z.uuid(),
      outcome: z.enum(['paid', 'not_paid', 'ask_again']),
    }),
  ),
  'ledger.repaired': event(
    'refund-executor',
    [],
    z.object({ from: timeSchema, to: timeSchema, repaired: z.int(), remaining: z.int() }),
  ),
  'payment.changed_outside': event('refund-executor', ['order-reader'], outsideActivity),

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
