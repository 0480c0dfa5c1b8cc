import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { anOrder, paymentKey, SandboxProcess } from './sandbox-process.js';

const sandbox = new SandboxProcess();
beforeAll(() => sandbox.start());
afterAll(() => sandbox.dispose());

function refund(paymentId: string, params = {}, idempotencyKey?: string) {
  return sandbox.stripe.refunds.create(
    { payment_intent: paymentId, ...params },
    { idempotencyKey },
  );
}

describe('payments', () => {
  it('shows what was captured, and the refunded part on the expanded charge', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    const { charge } = await refund(paymentId, { amount: 2500 });

    const plain = await sandbox.stripe.paymentIntents.retrieve(paymentId);
    const expanded = await sandbox.stripe.paymentIntents.retrieve(paymentId, {
      expand: ['latest_charge'],
    });

    expect(plain).toMatchObject({
      amount_received: 10_000,
      currency: 'usd',
      status: 'succeeded',
      metadata: { order_id: orderId },
      latest_charge: charge,
    });
    expect(expanded.latest_charge).toMatchObject({
      id: charge,
      amount_refunded: 2500,
      refunded: false,
    });
  });

  it('refuses an unknown payment and a wrong key as Stripe does', async () => {
    await expect(sandbox.stripe.paymentIntents.retrieve('pi_none')).rejects.toMatchObject({
      statusCode: 404,
      code: 'resource_missing',
    });
    await expect(refund('pi_none')).rejects.toMatchObject({
      statusCode: 400,
      code: 'resource_missing',
    });
    await expect(sandbox.stripeWith('sk_test_other').refunds.list()).rejects.toMatchObject({
      type: 'StripeAuthenticationError',
    });
  });
});

describe('refunds', () => {
  it('takes an omitted amount for all that is left, and never pays more', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    await refund(paymentId, { amount: 3000 });

    await expect(refund(paymentId, { amount: 7001 })).rejects.toMatchObject({
      statusCode: 400,
      param: 'amount',
    });
    await refund(paymentId);
    await expect(refund(paymentId, { amount: 1 })).rejects.toMatchObject({
      code: 'charge_already_refunded',
    });
    expect(await sandbox.amountsRefunded(orderId)).toEqual([3000, 7000]);
  });

  it('keeps the ceiling when calls race', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    await Promise.allSettled(Array.from({ length: 10 }, () => refund(paymentId, { amount: 4000 })));
    expect(await sandbox.amountsRefunded(orderId)).toEqual([4000, 4000]);
  });

  it('frees the amount of a refund that fails', async () => {
    const { paymentId } = await sandbox.addOrder();
    const { id } = await refund(paymentId);
    await sandbox.steer('POST', `/refunds/${id}/fail`);

    expect(await sandbox.stripe.refunds.retrieve(id)).toMatchObject({ status: 'failed' });
    expect(await refund(paymentId)).toMatchObject({ amount: 10_000 });
  });

  it.each([
    ['won', 10_000],
    ['lost', 7000],
  ])('refuses during a dispute, and after one that is %s leaves %i', async (status, amount) => {
    const { orderId, paymentId } = await sandbox.addOrder();
    const { id } = await sandbox.steer('POST', '/disputes', { orderId, amountMinor: 3000 });
    await expect(refund(paymentId)).rejects.toMatchObject({ code: 'charge_disputed' });
    const { data } = await sandbox.stripe.disputes.list({ payment_intent: paymentId });
    expect(data).toMatchObject([{ id, amount: 3000, status: 'needs_response' }]);

    await sandbox.steer('POST', `/disputes/${id}/close`, { status });
    expect(await refund(paymentId)).toMatchObject({ amount });
  });

  it('keeps metadata as it was sent, up to the limits', async () => {
    const { paymentId } = await sandbox.addOrder();
    const metadata = { 1: 'one', constructor: 'a&b=c [é]+', ['k'.repeat(40)]: 'v'.repeat(500) };
    const receipt = await refund(paymentId, { metadata: { ...metadata, unset: '' } });
    expect(JSON.stringify(receipt.metadata)).toBe(JSON.stringify(metadata));
  });

  const fiftyOneKeys = Object.fromEntries(Array.from({ length: 51 }, (_, n) => [`k${n}`, 'v']));

  it.each([
    ['amount', { amount: 0 }],
    ['amount', { amount: -5 }],
    ['amount', { amount: 1.5 }],
    ['amount', { amount: '' }],
    ['amout', { amout: 5 }],
    ['reason', { reason: 'damaged' }],
    ['expand', { expand: ['amount'] }],
    ['metadata', { metadata: fiftyOneKeys }],
    ['metadata', { metadata: { ['k'.repeat(41)]: 'v' } }],
    ['metadata[k]', { metadata: { k: 'v'.repeat(501) } }],
  ])('refuses a bad %s, pays nothing and leaves the key unused (%#)', async (param, params) => {
    const { orderId, paymentId } = await sandbox.addOrder();
    await expect(refund(paymentId, params, paymentId)).rejects.toMatchObject({
      type: 'StripeInvalidRequestError',
      param,
    });
    await sandbox.refund(paymentId);
    expect(await sandbox.amountsRefunded(orderId)).toEqual([1000]);
  });

  it('answers an unknown route and a malformed path in Stripe’s shape', async () => {
    for (const [route, status] of [
      ['/v1/customers', 404],
      ['/v1/refunds/%E0%A4', 400],
    ]) {
      const headers = { authorization: `Bearer ${paymentKey}` };
      const response = await fetch(`${sandbox.urls.provider}${route}`, { headers });
      expect(response.status).toBe(status);
      expect(await response.json()).toMatchObject({ error: { type: 'invalid_request_error' } });
    }
  });
});

describe('idempotency', () => {
  it('replays the first receipt, however stale, whatever the order of the parameters', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    const first = await refund(paymentId, { amount: 500, metadata: { a: '1', b: '2' } }, paymentId);
    await sandbox.steer('POST', `/refunds/${first.id}/fail`);
    const second = await refund(
      paymentId,
      { metadata: { b: '2', a: '1' }, amount: 500 },
      paymentId,
    );

    expect(second).toEqual(first);
    expect(first.lastResponse.headers['idempotent-replayed']).toBeUndefined();
    expect(second.lastResponse.headers['idempotent-replayed']).toBe('true');
    expect(await sandbox.amountsRefunded(orderId)).toEqual([500]);
  });

  it('replays a refusal after its cause has gone', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    const { id } = await sandbox.steer('POST', '/disputes', { orderId, amountMinor: 1 });
    await expect(sandbox.refund(paymentId)).rejects.toMatchObject({ code: 'charge_disputed' });
    await sandbox.steer('POST', `/disputes/${id}/close`, { status: 'won' });

    await expect(sandbox.refund(paymentId)).rejects.toMatchObject({
      code: 'charge_disputed',
      headers: { 'idempotent-replayed': 'true' },
    });
  });

  it('refuses a key that comes back with other parameters', async () => {
    const { paymentId } = await sandbox.addOrder();
    await sandbox.refund(paymentId);
    await expect(refund(paymentId, { amount: 999 }, paymentId)).rejects.toMatchObject({
      type: 'StripeIdempotencyError',
    });
  });

  it('pays again once the key is forgotten, for that order alone', async () => {
    const orders = [await sandbox.addOrder(), await sandbox.addOrder()];
    for (const { paymentId } of orders) await sandbox.refund(paymentId);
    await sandbox.steer('POST', '/keys/forget', { orderId: orders[0]!.orderId });
    for (const { paymentId } of orders) await sandbox.refund(paymentId);

    expect(await sandbox.amountsRefunded(orders[0]!.orderId)).toEqual([1000, 1000]);
    expect(await sandbox.amountsRefunded(orders[1]!.orderId)).toEqual([1000]);
  });
});

describe('lists', () => {
  it('pages newest first, by payment or charge, in both directions', async () => {
    const { paymentId } = await sandbox.addOrder();
    const made = [];
    for (let amount = 1; amount <= 12; amount += 1)
      made.unshift(await refund(paymentId, { amount }));
    const { refunds } = sandbox.stripe;

    const first = await refunds.list({ payment_intent: paymentId });
    const all = await refunds
      .list({ charge: made[0]!.charge as string, limit: 4 })
      .autoPagingToArray({ limit: 99 });
    const newer = await refunds.list({
      payment_intent: paymentId,
      ending_before: made[5]!.id,
      limit: 2,
    });

    expect(first).toMatchObject({ data: made.slice(0, 10), has_more: true });
    expect(all).toEqual(made);
    expect(newer).toMatchObject({ data: made.slice(3, 5), has_more: true });
    await expect(refunds.list({ limit: 101 })).rejects.toMatchObject({ param: 'limit' });
    await expect(refunds.list({ starting_after: 're_none' })).rejects.toMatchObject({
      code: 'resource_missing',
    });
  });

  it('filters by time across payments, and expands each row', async () => {
    const order = anOrder();
    const refunds = [2, 3, 1].map((day) => ({
      id: `re_day${day}`,
      paymentId: order.payments[0]!.id,
      amountMinor: 100,
      status: 'succeeded',
      createdAt: `2020-01-0${day}T02:00:00+02:00`,
    }));
    await sandbox.steer('POST', '/orders', { ...order, refunds });

    const { data } = await sandbox.stripe.refunds.list({
      created: { gte: Date.UTC(2020, 0, 1) / 1000, lt: Date.UTC(2020, 0, 3) / 1000 },
      expand: ['data.payment_intent'],
    });
    expect(data).toMatchObject([
      { id: 're_day2', payment_intent: { metadata: { order_id: order.id } } },
      { id: 're_day1' },
    ]);
  });
});

describe('currencies', () => {
  it.each([
    ['JPY', 10_000, 500],
    ['ISK', 1_000_000, 50_000],
    ['UGX', 1_000_000, 50_000],
    ['MGA', 100, 5],
    ['KWD', 10_000, 500],
  ])('puts 10,000 minor units of %s on the wire as %i', async (currency, captured, amount) => {
    const { orderId, paymentId } = await sandbox.addOrder(anOrder({ currency }));
    expect(await sandbox.stripe.paymentIntents.retrieve(paymentId)).toMatchObject({
      amount_received: captured,
    });
    expect(await refund(paymentId, { amount })).toMatchObject({ amount });
    expect(await sandbox.amountsRefunded(orderId)).toEqual([500]);
  });

  it.each([
    ['ISK', 550],
    ['KWD', 505],
  ])('refuses %s %i', async (currency, amount) => {
    const { paymentId } = await sandbox.addOrder(anOrder({ currency }));
    await expect(refund(paymentId, { amount })).rejects.toMatchObject({ param: 'amount' });
  });
});
