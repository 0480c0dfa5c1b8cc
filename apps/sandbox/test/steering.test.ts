import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { orderSchema } from '@makegood/contracts';
import { anOrder, aReply, SandboxProcess } from './sandbox-process.js';

describe.each(['one process', 'two processes'])('in %s', (layout) => {
  let sandbox: SandboxProcess;
  let provider: SandboxProcess | undefined;

  beforeAll(async () => {
    if (layout === 'one process') {
      sandbox = await new SandboxProcess().start();
      return;
    }
    provider = await new SandboxProcess({
      SANDBOX_PARTS: 'provider',
      SANDBOX_PROVIDER_STEERING_PORT: '0',
      SANDBOX_SHOP_KEY_SHA256: '',
    }).start();
    sandbox = await new SandboxProcess({
      SANDBOX_PARTS: 'shop',
      SANDBOX_PROVIDER_STEERING_URL: provider.urls.providerSteering,
      SANDBOX_PAYMENT_KEY_SHA256: '',
    }).start();
    sandbox.stripe = provider.stripe;
  });

  afterAll(() => Promise.all([sandbox.dispose(), provider?.dispose()]));

  it('answers health checks on every listener, without a key', async () => {
    for (const url of Object.values({ ...provider?.urls, ...sandbox.urls })) {
      expect((await fetch(`${url}/health/live`)).status).toBe(200);
      expect((await fetch(`${url}/health/ready`)).status).toBe(200);
    }
  });

  it('serves an order to the key’s holder, knowing nothing of refunds at the provider', async () => {
    const order = anOrder({ id: `#1/2 ${'é'.repeat(250)}` });
    await sandbox.addOrder(order);
    await sandbox.steer('POST', '/refunds', { orderId: order.id, amountMinor: 100 });

    expect((await sandbox.readOrder(order.id)).body).toEqual(orderSchema.parse(order));
    expect((await sandbox.readOrder(order.id, 'wrong')).status).toBe(401);
    expect((await sandbox.readOrder('ORD0')).status).toBe(404);
  });

  it('refuses a payment id of another order, and adds nothing', async () => {
    const first = await sandbox.addOrder();
    const second = anOrder({ payments: [{ id: first.paymentId, capturedMinor: 1 }] });

    const { status, body } = await sandbox.request('POST', '/sandbox/orders', second);
    expect(status).toBe(409);
    expect(body.detail).toContain(`${first.paymentId} belongs to order ${first.orderId}`);
    expect((await sandbox.readOrder(second.id)).status).toBe(404);
  });

  it('updates an order posted again, without repeating or rewriting its history', async () => {
    const plain = anOrder();
    const paymentId = plain.payments[0]!.id;
    const order = {
      ...plain,
      refunds: [{ id: 're_1', paymentId, amountMinor: 400, status: 'succeeded' }],
      disputes: [{ paymentId, amountMinor: 300, status: 'lost' }],
    };
    await sandbox.addOrder(order);
    await sandbox.steer('POST', '/refunds/re_1/fail');
    await sandbox.addOrder({ ...order, status: 'returned' });

    const filter = { payment_intent: paymentId };
    expect((await sandbox.readOrder(order.id)).body.status).toBe('returned');
    expect((await sandbox.stripe.refunds.list(filter)).data).toMatchObject([
      { id: 're_1', status: 'failed' },
    ]);
    expect((await sandbox.stripe.disputes.list(filter)).data).toMatchObject([
      { amount: 300, status: 'lost' },
    ]);
  });

  it('lets the provider’s record differ from the shop’s', async () => {
    const order = anOrder({
      payments: ['pi_less', 'pi_missing'].map((id) => ({ id, capturedMinor: 5000 })),
      provider: { payments: [{ id: 'pi_less', capturedMinor: 4000, currency: 'EUR' }] },
    });
    await sandbox.addOrder(order);

    const { paymentIntents } = sandbox.stripe;
    expect((await sandbox.readOrder(order.id)).body).toEqual(orderSchema.parse(order));
    expect(await paymentIntents.retrieve('pi_less')).toMatchObject({
      amount_received: 4000,
      currency: 'eur',
    });
    await expect(paymentIntents.retrieve('pi_missing')).rejects.toMatchObject({ statusCode: 404 });
  });

  it('refunds by hand from the first payment that can bear it', async () => {
    const payments = [100, 900].map((capturedMinor) => ({
      id: `pi_of${capturedMinor}`,
      capturedMinor,
    }));
    const { orderId } = await sandbox.addOrder(anOrder({ payments }));
    const body = { orderId, amountMinor: 500 };
    await sandbox.steer('POST', '/refunds', body);

    expect((await sandbox.request('POST', '/sandbox/refunds', body)).status).toBe(409);
    expect((await sandbox.steer('GET', '/refunds')).refunds.at(-1)).toMatchObject({
      ...body,
      paymentId: 'pi_of900',
      currency: 'USD',
      status: 'succeeded',
    });
  });

  it('logs an order’s calls to both parties in order', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    await sandbox.readOrder(orderId);
    await sandbox.readOrder('ORD0');
    await sandbox.stripe.paymentIntents.retrieve(paymentId);
    await sandbox.stripe.refunds.list({ payment_intent: paymentId });
    await sandbox.stripe.disputes.list({ payment_intent: paymentId });
    await sandbox.refund(paymentId);
    await sandbox.readOrder(orderId);

    expect((await sandbox.steer('GET', `/calls?orderId=${orderId}`)).calls).toMatchObject([
      { party: 'shop', kind: 'read_order', path: `/shop/orders/${orderId}` },
      { party: 'provider', kind: 'read_payment' },
      { kind: 'list_refunds' },
      { kind: 'list_disputes' },
      { kind: 'create_refund', method: 'POST', idempotencyKey: paymentId },
      { kind: 'read_order' },
    ]);
  });

  it('passes a signed reply on once, through faults and resends', async () => {
    const reply = aReply();
    const { ticketId } = reply;
    const received = async () =>
      (await sandbox.steer('GET', `/replies?ticketId=${ticketId}`)).replies;
    await sandbox.steer('POST', '/faults', { ticketId, fault: 'fail_reply' });
    await sandbox.steer('POST', '/faults', { ticketId, fault: 'accept_reply_then_reset' });

    expect((await sandbox.sendReply(reply, 'whsec_b3RoZXI=')).status).toBe(401);
    expect((await sandbox.sendReply(reply)).status).toBe(503);
    expect(await received()).toEqual([]);
    await expect(sandbox.sendReply(reply)).rejects.toMatchObject({ cause: { code: 'ECONNRESET' } });
    expect((await sandbox.sendReply(reply)).body.duplicate).toBe(true);
    expect(await received()).toMatchObject([reply]);
  });

  const strayRefund = { id: 're_2', paymentId: 'pi_stray', amountMinor: 1, status: 'succeeded' };

  it.each([
    ['POST', '/orders', '{"id":', 400, 'not valid JSON'],
    ['POST', '/orders', anOrder({ currency: 5 }), 400, 'currency'],
    ['POST', '/orders', anOrder({ id: 'a\0b' }), 400, 'control characters'],
    ['POST', '/orders', anOrder({ currency: 'MGA' }, 150), 400, 'MGA'],
    ['POST', '/orders', anOrder({ refunds: [strayRefund] }), 400, 'pi_stray'],
    ['POST', '/faults', { orderId: 'ORD1', fault: 'explode' }, 400, 'pay_then_reset'],
    ['POST', '/faults', { orderId: 'ORD1', fault: 'fail_reply' }, 400, 'ticketId'],
    ['POST', '/refunds', { orderId: 'ORD0', amountMinor: 1 }, 404, 'ORD0'],
    ['POST', '/disputes', { orderId: 'ORD0', amountMinor: 0 }, 400, 'amountMinor'],
    ['POST', '/refunds/re_none/fail', undefined, 404, 're_none'],
    ['GET', '/refunds?order=ORD1', undefined, 400, 'order'],
    ['GET', '/pauses/none', undefined, 404, 'none'],
    ['GET', '/nothing', undefined, 404, 'no route'],
  ])('answers a bad %s %s with a problem (%#)', async (method, route, body, status, cause) => {
    expect(await sandbox.request(method, `/sandbox${route}`, body)).toMatchObject({
      status,
      type: expect.stringContaining('application/problem+json'),
      body: { status, detail: expect.stringContaining(cause) },
    });
  });
});
