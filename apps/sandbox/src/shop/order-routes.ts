import type { FastifyInstance } from 'fastify';
import { requireKey, type RequestWithId } from '../listener.js';
import { HttpError } from '../problem.js';
import type { Shop } from './shop.js';

export function addOrderRoutes(app: FastifyInstance, shop: Shop, keySha256: string): void {
  app.get('/shop/orders/:id', (request: RequestWithId, reply) => {
    requireKey(request, keySha256);
    const orderId = request.params.id;
    const fault = shop.orderFaults.take(orderId)?.fault;
    shop.calls.record(request, { kind: 'read_order', orderId, fault });
    if (fault) throw new HttpError(503, 'The shop is unavailable.');

    const order = shop.records.orderJson(orderId);
    if (order === undefined) throw new HttpError(404, `There is no order ${orderId}.`);
    return reply.type('application/json').send(order);
  });
}
