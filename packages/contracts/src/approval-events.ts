import { z } from 'zod';
import { principalSchema } from './access-api.js';
import { authorisationSchema } from './authorisation.js';
import { controlsSchema } from './controls.js';
import { denialSchema, gateKindSchema } from './decision.js';
import { event, proposal, revision, round } from './event-parts.js';
import { brakeSchema } from './ledger.js';
import { idSchema, minorUnitsSchema, timeSchema } from './primitives.js';
import { reviewDecisionSchema } from './review-api.js';

export const approvalEvents = {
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
};
