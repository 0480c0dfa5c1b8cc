import { z } from 'zod';
import { event, outsideActivity, refund } from './event-parts.js';
import { attemptSchema, refundSummarySchema, returnCauseSchema } from './ledger.js';
import { idSchema, minorUnitsSchema, timeSchema } from './primitives.js';

export const executorEvents = {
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
};
