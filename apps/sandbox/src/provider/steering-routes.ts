import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { orderFilterSchema } from '../call-log.js';
import { providerFaultSchema } from '../faults.js';
import type { RequestWithId } from '../listener.js';
import { newOrderSchema } from '../new-order.js';
import { jsonBody, validate } from '../problem.js';
import { pauseSchema } from './pauses.js';
import type { Provider } from './provider.js';
import { changesForOrder } from './register-order.js';

const longestWaitMs = 60_000;

const waitSchema = z.strictObject({
  wait: z.coerce
    .number('must be a number of milliseconds')
    .nonnegative()
    .transform((waitMs) => Math.min(waitMs, longestWaitMs))
    .default(0),
});

export function addSteeringRoutes(app: FastifyInstance, provider: Provider): void {
  const { ledger, calls, pauses, refundFaults, readFaults } = provider;

  app.post('/sandbox/orders', (request) => {
    const order = validate(newOrderSchema, jsonBody(request));
    ledger.journal.commit(changesForOrder(ledger, order));
    return { id: order.id };
  });

  app.get('/sandbox/calls', (request) => ({
    calls: calls.list(validate(orderFilterSchema, request.query).orderId),
  }));

  app.post('/sandbox/faults', (request, reply) => {
    const fault = validate(providerFaultSchema, jsonBody(request));
    if (fault.fault === 'fail_reads') readFaults.add(fault.orderId, fault);
    else refundFaults.add(fault.orderId, fault);
    return reply.code(201).send({ fault: fault.fault, count: fault.count });
  });

  app.delete('/sandbox/faults', (request) => {
    const { orderId } = validate(orderFilterSchema, request.query);
    refundFaults.clear(orderId);
    readFaults.clear(orderId);
    return { cleared: true };
  });

  app.post('/sandbox/keys/forget', (request) => {
    const keys = ledger.keysOf(validate(orderFilterSchema, jsonBody(request)).orderId);
    ledger.journal.commit([{ type: 'keys_forgotten', keys }]);
    return { forgotten: keys.length };
  });

  app.post('/sandbox/pauses', (request, reply) =>
    reply.code(201).send({ id: pauses.add(validate(pauseSchema, jsonBody(request))) }),
  );

  app.get('/sandbox/pauses/:id', async (request: RequestWithId) => {
    const { wait } = validate(waitSchema, request.query);
    return { reached: await pauses.isReached(request.params.id, wait) };
  });

  app.delete('/sandbox/pauses/:id', (request: RequestWithId) => ({
    reached: pauses.release(request.params.id),
  }));
}
