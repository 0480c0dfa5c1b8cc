import { idSchema } from '@makegood/contracts';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { orderFilterSchema } from '../call-log.js';
import type { RequestWithId } from '../listener.js';
import { HttpError, jsonBody, validate } from '../problem.js';
import type { Provider } from './provider.js';
import { newReversal, type Change, type Dispute, type Payment, type Refund } from './records.js';
import { refusalOf } from './refund-rules.js';
import { requireOnWire } from './register-order.js';
import { disputeObject, refundObject, type StripeObject } from './stripe-objects.js';
import { metadataSchema } from './stripe-params.js';
import { raise, type EventType } from './webhooks.js';

const announcedSchema = z.strictObject({ webhook: z.boolean().default(true) });

const newDisputeSchema = announcedSchema.extend({
  orderId: idSchema,
  paymentId: idSchema.optional(),
  amountMinor: z.int().positive(),
});

const handRefundSchema = newDisputeSchema.extend({
  status: z.enum(['succeeded', 'pending', 'requires_action']).default('succeeded'),
  metadata: metadataSchema.default({}),
});

const failSchema = announcedSchema.extend({ reason: idSchema.default('expired_or_canceled_card') });
const closeSchema = announcedSchema.extend({ status: z.enum(['won', 'lost']) });

/** What staff and banks do to a payment behind Makegood's back. */
export function addDashboardRoutes(app: FastifyInstance, { ledger, webhooks }: Provider): void {
  async function announce(
    changes: Change[],
    type: EventType | null,
    object: StripeObject,
  ): Promise<boolean> {
    const event = type && webhooks.eventAbout(type, object);
    ledger.journal.commit([...changes, ...raise(event)]);
    return webhooks.deliver(event);
  }

  async function saveRefund(refund: Refund, type: EventType | null): Promise<object> {
    const object = refundObject(refund, ledger.paymentOf(refund));
    return {
      ...refund,
      webhookDelivered: await announce([{ type: 'refund', refund }], type, object),
    };
  }

  async function saveDispute(dispute: Dispute, type: EventType | null): Promise<object> {
    const object = disputeObject(dispute, ledger.paymentOf(dispute));
    return {
      ...dispute,
      webhookDelivered: await announce([{ type: 'dispute', dispute }], type, object),
    };
  }

  /** The order's first payment to which `objection` has none. */
  function choosePayment(
    { orderId, paymentId }: { orderId: string; paymentId?: string },
    objection: (payment: Payment) => string | undefined,
  ): Payment {
    const payments = ledger.payments
      .list(orderId)
      .filter(({ id }) => paymentId === undefined || id === paymentId);
    if (payments.length === 0) {
      const what = paymentId === undefined ? 'no payment' : `no payment ${paymentId}`;
      throw new HttpError(404, `The provider has ${what} for order ${orderId}.`);
    }
    const chosen = payments.find((payment) => objection(payment) === undefined);
    if (chosen) return chosen;
    throw new HttpError(409, payments.map((one) => `${one.id}: ${objection(one)}`).join(' '));
  }

  function refundNamedBy({ params }: RequestWithId): Refund {
    const refund = ledger.refunds.get(params.id);
    if (!refund) throw new HttpError(404, `There is no refund ${params.id}.`);
    return refund;
  }

  app.get('/sandbox/refunds', (request) => ({
    refunds: ledger.refunds.list(validate(orderFilterSchema, request.query).orderId),
  }));

  app.post('/sandbox/refunds', (request, reply) => {
    const given = validate(handRefundSchema, jsonBody(request));
    const { amountMinor, status, metadata, webhook } = given;
    const payment = choosePayment(
      given,
      (one) => refusalOf(ledger.stateOf(one), amountMinor)?.message,
    );
    const refund = { ...newReversal('re', payment, amountMinor), status, metadata };
    reply.code(201);
    return saveRefund(refund, webhook ? 'refund.created' : null);
  });

  app.post('/sandbox/refunds/:id/fail', (request: RequestWithId) => {
    const { webhook, reason } = validate(failSchema, jsonBody(request));
    const refund: Refund = { ...refundNamedBy(request), status: 'failed', failureReason: reason };
    return saveRefund(refund, webhook ? 'refund.failed' : null);
  });

  app.post('/sandbox/refunds/:id/succeed', (request: RequestWithId) => {
    const { webhook } = validate(announcedSchema, jsonBody(request));
    const refund = refundNamedBy(request);
    if (refund.status === 'failed' || refund.status === 'canceled') {
      throw new HttpError(409, `Refund ${refund.id} is ${refund.status}, which is final.`);
    }
    return saveRefund({ ...refund, status: 'succeeded' }, webhook ? 'refund.updated' : null);
  });

  app.post('/sandbox/refunds/:id/webhook', (request: RequestWithId) => {
    const refund = refundNamedBy(request);
    return saveRefund(refund, refund.status === 'failed' ? 'refund.failed' : 'refund.updated');
  });

  app.get('/sandbox/disputes', (request) => ({
    disputes: ledger.disputes.list(validate(orderFilterSchema, request.query).orderId),
  }));

  app.post('/sandbox/disputes', (request, reply) => {
    const given = validate(newDisputeSchema, jsonBody(request));
    const payment = choosePayment(given, ({ capturedMinor }) =>
      given.amountMinor > capturedMinor ? `Only ${capturedMinor} was captured.` : undefined,
    );
    requireOnWire(given.amountMinor, payment.currency);
    const dispute: Dispute = { ...newReversal('du', payment, given.amountMinor), status: 'open' };
    reply.code(201);
    return saveDispute(dispute, given.webhook ? 'charge.dispute.created' : null);
  });

  app.post('/sandbox/disputes/:id/close', (request: RequestWithId) => {
    const { status, webhook } = validate(closeSchema, jsonBody(request));
    const dispute = ledger.disputes.get(request.params.id);
    if (!dispute) throw new HttpError(404, `There is no dispute ${request.params.id}.`);
    if (dispute.status !== 'open' && dispute.status !== status) {
      throw new HttpError(409, `Dispute ${dispute.id} is already ${dispute.status}.`);
    }
    return saveDispute({ ...dispute, status }, webhook ? 'charge.dispute.closed' : null);
  });
}
