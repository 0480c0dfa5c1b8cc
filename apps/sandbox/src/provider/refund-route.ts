import { createHash } from 'node:crypto';
import type { Socket } from 'node:net';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { resetConnection } from '../listener.js';
import { rawBody } from '../problem.js';
import { expanderFor } from './expand.js';
import { effectOf } from './fault-effects.js';
import type { Provider } from './provider.js';
import type { Answer } from './records.js';
import { RefundDesk } from './refund-desk.js';
import { sendAnswer, StripeError } from './stripe-errors.js';
import { createRefundSchema, parseParams } from './stripe-params.js';

function idempotencyKeyOf(request: FastifyRequest): string | undefined {
  const key = request.headers['idempotency-key'];
  if (typeof key !== 'string' || key === '') return undefined;
  if (key.length <= 255) return key;
  throw new StripeError(400, { message: 'An idempotency key can have at most 255 characters.' });
}

/** The same parameters in another order or spelling are the same request. */
function fingerprintOf(form: string): string {
  const parameters = new URLSearchParams(form);
  parameters.sort();
  return createHash('sha256').update(parameters.toString()).digest('base64');
}

export function addRefundRoute(app: FastifyInstance, provider: Provider): void {
  const { ledger, calls, pauses, webhooks, refundFaults } = provider;
  const desk = new RefundDesk(provider);

  const hanging = new Set<Socket>();
  app.addHook('preClose', (done) => {
    for (const socket of hanging) socket.destroy();
    done();
  });

  function finish(reply: FastifyReply, ending: Answer | 'reset' | 'hang'): FastifyReply {
    const { socket } = reply.request.raw;
    if (ending === 'reset') {
      resetConnection(reply);
    } else if (ending === 'hang') {
      reply.hijack();
      if (!socket.destroyed) hanging.add(socket.once('close', () => hanging.delete(socket)));
    } else {
      sendAnswer(reply, ending);
    }
    return reply;
  }

  app.post('/v1/refunds', async (request, reply) => {
    const form = rawBody(request).toString();
    const key = idempotencyKeyOf(request);
    const params = parseParams(createRefundSchema, form);
    const expand = expanderFor('refund', params.expand);
    const payment = ledger.paymentNamedBy(params);

    const fault = payment && refundFaults.take(payment.orderId, payment.id);
    const effect = effectOf(fault);
    calls.record(request, {
      kind: 'create_refund',
      orderId: payment?.orderId ?? null,
      idempotencyKey: key,
      fault: fault?.fault,
    });
    if (key !== undefined) reply.header('idempotency-key', key);
    if (effect.turnAway) return finish(reply, effect.turnAway);

    const call = { params, payment, key, fingerprint: fingerprintOf(form), expand, effect };
    const { answer, refund, event = null } = await desk.serve(call);
    if (refund) await pauses.pass('after_paying', payment);

    if (effect.webhook === 'first') await webhooks.deliver(event);
    else setImmediate(() => void webhooks.deliver(event));
    return finish(reply, effect.connection ?? answer);
  });
}
