import { expect, it } from '@jest/globals';
import type { FastifyRequest } from 'fastify';
import { CallLog } from './call-log.js';

it('keeps only the latest calls, in order', () => {
  const log = new CallLog('shop', 3);
  const request = { method: 'GET', url: '/shop/orders' } as FastifyRequest;

  for (const orderId of 'abcdefg') log.record(request, { kind: 'read_order', orderId });

  expect(log.list(undefined).map(({ orderId }) => orderId)).toEqual(['e', 'f', 'g']);
});
