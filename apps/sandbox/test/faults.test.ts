import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { anOrder, SandboxProcess } from './sandbox-process.js';

const sandbox = new SandboxProcess();
beforeAll(() => sandbox.start());
afterAll(() => sandbox.dispose());

async function orderWith(fault: string, details = {}) {
  const order = await sandbox.addOrder();
  await sandbox.steer('POST', '/faults', { orderId: order.orderId, fault, ...details });
  return order;
}

const outcomeOf = (call: Promise<unknown>) => call.catch((error: unknown) => error);

describe('refund faults', () => {
  const paid = { status: 'succeeded' };
  const stored500 = { statusCode: 500, headers: { 'idempotent-replayed': 'true' } };
  const refused = { statusCode: 400, code: 'charge_not_refundable' };

  it.each([
    // The fault, the first answer, the refunds after it, the resend's answer, the refunds after that.
    ['pay_then_500', { statusCode: 500 }, [1000], stored500, [1000]],
    ['pay_then_500_and_forget_key', { statusCode: 500 }, [1000], paid, [1000, 1000]],
    ['fail_with_stored_500', { statusCode: 500 }, [], stored500, []],
    ['fail_before_paying', { statusCode: 503 }, [], paid, [1000]],
    ['rate_limit', { statusCode: 429, headers: { 'retry-after': '1' } }, [], paid, [1000]],
    ['key_in_use', { statusCode: 409, code: 'idempotency_key_in_use' }, [], paid, [1000]],
    ['error_without_body', { message: 'Service Unavailable' }, [], paid, [1000]],
    ['bad_gateway_html', { message: expect.stringContaining('Invalid JSON') }, [], paid, [1000]],
    ['refuse', refused, [], refused, []],
    ['pay_other_amount', { amount: 999 }, [999], { amount: 999 }, [999]],
    ['pending', { status: 'pending' }, [1000], { status: 'pending' }, [1000]],
    ['fail_at_once', { status: 'failed' }, [1000], { status: 'failed' }, [1000]],
  ])('%s', async (fault, answer, refunds, resendAnswer, refundsAfterResend) => {
    const { orderId, paymentId } = await orderWith(fault);

    expect(await outcomeOf(sandbox.refund(paymentId))).toMatchObject(answer);
    expect(await sandbox.amountsRefunded(orderId)).toEqual(refunds);
    expect(await outcomeOf(sandbox.refund(paymentId))).toMatchObject(resendAnswer);
    expect(await sandbox.amountsRefunded(orderId)).toEqual(refundsAfterResend);
  });

  it('pay_then_reset pays once, though the SDK resends by itself', async () => {
    const { orderId, paymentId } = await orderWith('pay_then_reset', { count: 2 });

    await expect(sandbox.refund(paymentId)).rejects.toMatchObject({
      detail: { code: 'ECONNRESET' },
    });
    expect(await sandbox.refund(paymentId)).toMatchObject(paid);
    expect(await sandbox.amountsRefunded(orderId)).toEqual([1000]);
  });

  it.each([
    ['pay_then_hang', [1000]],
    ['hang_before_paying', []],
  ])('%s never answers', async (fault, refunds) => {
    const { orderId, paymentId } = await orderWith(fault);

    await expect(sandbox.refund(paymentId, { timeout: 1000 })).rejects.toThrow(/timeout/);
    expect(await sandbox.amountsRefunded(orderId)).toEqual(refunds);
    expect(await sandbox.refund(paymentId)).toMatchObject(paid);
    expect(await sandbox.amountsRefunded(orderId)).toEqual([1000]);
  });

  it('takes an order’s faults in turn, with reads apart from refunds', async () => {
    const { orderId, paymentId } = await orderWith('rate_limit', { count: 2 });
    for (const fault of ['fail_reads', 'fail_order_reads', 'key_in_use']) {
      await sandbox.steer('POST', '/faults', { orderId, fault });
    }

    for (const statusCode of [429, 429, 409]) {
      await expect(sandbox.refund(paymentId)).rejects.toMatchObject({ statusCode });
    }
    expect(await sandbox.refund(paymentId)).toMatchObject(paid);

    const list = () => sandbox.stripe.refunds.list({ payment_intent: paymentId });
    await expect(list()).rejects.toMatchObject({ statusCode: 503 });
    expect((await list()).data).toHaveLength(1);
    expect((await sandbox.readOrder(orderId)).status).toBe(503);
    expect((await sandbox.readOrder(orderId)).status).toBe(200);
  });

  it('narrows a fault to one payment', async () => {
    const payments = ['pi_card', 'pi_gift'].map((id) => ({ id, capturedMinor: 5000 }));
    const { orderId } = await sandbox.addOrder(anOrder({ payments }));
    await sandbox.steer('POST', '/faults', { orderId, fault: 'refuse', paymentId: 'pi_gift' });

    expect(await sandbox.refund('pi_card')).toMatchObject(paid);
    await expect(sandbox.refund('pi_gift')).rejects.toMatchObject(refused);
  });

  it('clears the faults of one order, or of all', async () => {
    const [one, other] = [
      await orderWith('rate_limit'),
      await orderWith('rate_limit', { count: 9 }),
    ];

    await sandbox.steer('DELETE', `/faults?orderId=${one.orderId}`);
    expect(await sandbox.refund(one.paymentId)).toMatchObject(paid);
    await expect(sandbox.refund(other.paymentId)).rejects.toMatchObject({ statusCode: 429 });

    await sandbox.steer('DELETE', '/faults');
    expect(await sandbox.refund(other.paymentId)).toMatchObject(paid);
  });
});

describe('pauses', () => {
  it('before_paying holds the key in use, and pays on release', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    const pause = await sandbox.pause(orderId, 'before_paying');
    expect(await pause.reached(0)).toBe(false);

    const held = sandbox.refund(paymentId);
    expect(await pause.reached()).toBe(true);
    await expect(sandbox.refund(paymentId)).rejects.toMatchObject({ statusCode: 409 });
    expect(await sandbox.amountsRefunded(orderId)).toEqual([]);

    await pause.release();
    expect(await held).toMatchObject({ amount: 1000 });
  });

  it('pays on release even when the caller has given up', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    const pause = await sandbox.pause(orderId, 'before_paying');
    await expect(sandbox.refund(paymentId, { timeout: 500 })).rejects.toThrow(/timeout/);
    await pause.reached();

    await pause.release();
    expect(await sandbox.amountsRefunded(orderId)).toEqual([1000]);
  });

  it('after_paying holds only the answer', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    const pause = await sandbox.pause(orderId, 'after_paying');
    let answered = false;
    const held = sandbox.refund(paymentId).finally(() => (answered = true));
    await pause.reached();

    const replayed = await sandbox.refund(paymentId);
    expect(answered).toBe(false);
    await pause.release();
    expect(await held).toEqual(replayed);
  });

  it('before_reading answers with the state at release', async () => {
    const { orderId, paymentId } = await sandbox.addOrder();
    const pause = await sandbox.pause(orderId, 'before_reading');
    const held = sandbox.stripe.refunds.list({ payment_intent: paymentId });
    await pause.reached();

    await sandbox.steer('POST', '/refunds', { orderId, amountMinor: 700 });
    await pause.release();
    expect((await held).data).toMatchObject([{ amount: 700 }]);
  });
});
