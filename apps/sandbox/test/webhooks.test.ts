import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, expect, it } from '@jest/globals';
import Stripe from 'stripe';
import { SandboxProcess } from './sandbox-process.js';

const secret = 'whsec_provider';
const arrivals = new EventEmitter();
let accepted: Stripe.Event[] = [];
let refusing = false;
let sandbox: SandboxProcess;

const endpoint = createServer((request, response) => {
  void text(request).then((body) => {
    const event = Stripe.webhooks.constructEvent(
      body,
      request.headers['stripe-signature']!,
      secret,
    );
    if (!refusing) accepted.push(event);
    response.writeHead(refusing ? 503 : 200).end();
    arrivals.emit('event');
  });
});

async function acceptedEvents(count: number) {
  while (accepted.length < count) await once(arrivals, 'event');
  return accepted;
}

beforeAll(async () => {
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  sandbox = await new SandboxProcess({
    SANDBOX_PROVIDER_WEBHOOK_URL: `http://127.0.0.1:${(endpoint.address() as AddressInfo).port}/`,
    SANDBOX_PROVIDER_WEBHOOK_SECRET: secret,
  }).start();
});

beforeEach(() => {
  accepted = [];
  refusing = false;
});

afterAll(async () => {
  await sandbox.dispose();
  endpoint.close();
});

async function refundUnder(fault: object) {
  const { orderId, paymentId } = await sandbox.addOrder();
  await sandbox.steer('POST', '/faults', { orderId, ...fault });
  await sandbox.refund(paymentId, { timeout: fault === hang ? 500 : 30_000 }).catch(() => null);
  return paymentId;
}

const hang = { fault: 'pay_then_hang' };

it('delivers a signed event before a steering route answers, unless told to lose it', async () => {
  const { orderId } = await sandbox.addOrder();
  const refund = await sandbox.steer('POST', '/refunds', {
    orderId,
    amountMinor: 300,
    status: 'pending',
  });
  await sandbox.steer('POST', `/refunds/${refund.id}/succeed`);
  await sandbox.steer('POST', `/refunds/${refund.id}/fail`, { webhook: false });
  await sandbox.steer('POST', `/refunds/${refund.id}/webhook`);
  const dispute = await sandbox.steer('POST', '/disputes', { orderId, amountMinor: 400 });
  await sandbox.steer('POST', `/disputes/${dispute.id}/close`, { status: 'lost' });

  expect(accepted.map(({ type, data }) => [type, data.object])).toMatchObject([
    ['refund.created', { id: refund.id, amount: 300, status: 'pending' }],
    ['refund.updated', { status: 'succeeded' }],
    ['refund.failed', { status: 'failed', failure_reason: 'expired_or_canceled_card' }],
    ['charge.dispute.created', { id: dispute.id, amount: 400, status: 'needs_response' }],
    ['charge.dispute.closed', { status: 'lost' }],
  ]);
});

it.each([{ fault: 'pay_then_reset' }, { fault: 'pay_then_500' }, hang])(
  'announces a refund whose receipt $fault hid',
  async (fault) => {
    const paymentId = await refundUnder(fault);
    expect(await acceptedEvents(1)).toMatchObject([
      { type: 'refund.created', data: { object: { payment_intent: paymentId } } },
    ]);
  },
);

it('loses the webhook on demand, and sends it before the receipt on demand', async () => {
  await refundUnder({ fault: 'pay_without_webhook' });
  await refundUnder({ fault: 'pay_then_500', webhook: false });
  const paymentId = await refundUnder({ fault: 'webhook_first' });

  expect(accepted).toMatchObject([{ data: { object: { payment_intent: paymentId } } }]);
});

it.each([false, true])('retries a refused delivery (killed meanwhile: %s)', async (killed) => {
  const { orderId } = await sandbox.addOrder();
  refusing = true;
  const refund = await sandbox.steer('POST', '/refunds', { orderId, amountMinor: 300 });
  expect(refund.webhookDelivered).toBe(false);

  if (killed) await sandbox.stop('SIGKILL');
  refusing = false;
  if (killed) await sandbox.start();
  expect(await acceptedEvents(1)).toMatchObject([{ data: { object: { id: refund.id } } }]);
});
