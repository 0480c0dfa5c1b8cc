import { describe, expect, it } from '@jest/globals';
import { eventually, sharedStack } from './support/index.js';
import { payingOn } from './support/paying.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const { askDespite, paidOut, expectTold, expectEvent } = payingOn(stack);

describe('a refund whose answer is lost', () => {
  const faults = ['pay_then_reset', 'pay_then_500', 'pay_then_hang', 'pay_then_500_and_forget_key'];

  it.concurrent.each(faults.flatMap((fault) => [[fault, true] as const, [fault, false] as const]))(
    'to %s (webhook: %s) is found, and not sent again',
    async (fault, webhook) => {
      const { order, ticket, caseId } = await askDespite({ fault, webhook, count: 3 });

      await api.waitForState(caseId, 'refunded');

      await expectTold(ticket, 'We have refunded $30.00');
      expect(await paidOut(order)).toEqual([3000]);
      expect(await sandbox.sends(order.id)).toHaveLength(1);
    },
  );
});

describe('a refund that the provider turns away', () => {
  it.concurrent.each([
    ['fail_before_paying', 2],
    ['hang_before_paying', 1],
    ['key_in_use', 2],
    ['rate_limit', 1],
    ['error_without_body', 1],
    ['bad_gateway_html', 1],
  ])('with %s, %i times, is looked up and resent under its key', async (fault, count) => {
    const { order, caseId } = await askDespite({ fault, count });

    await api.waitForState(caseId, 'refunded');

    const sends = await sandbox.sends(order.id);
    expect(sends).toMatchObject(
      Array(count + 1).fill({ idempotencyKey: sends[0]!.idempotencyKey }),
    );
    const calls = (await sandbox.calls(order.id)).filter(({ party }) => party === 'provider');
    expect(calls.map(({ kind }) => kind).join()).not.toContain('create_refund,create_refund');
    expect(await paidOut(order)).toEqual([3000]);
  });

  it.concurrent('with Retry-After waits that long', async () => {
    const { order, caseId } = await askDespite({ fault: 'rate_limit', retryAfterSeconds: 2 });

    await api.waitForState(caseId, 'refunded');

    const [first, second] = await sandbox.sends(order.id);
    expect(Date.parse(second!.at) - Date.parse(first!.at)).toBeGreaterThanOrEqual(2000);
  });

  it.concurrent.each([
    ['fail_before_paying', 99],
    ['fail_with_stored_500', 1],
  ])('with %s for good is sent three times, then escalated', async (fault, count) => {
    const { order, ticket, caseId } = await askDespite({ fault, count });

    await api.waitForState(caseId, 'escalated');

    const replies = await expectTold(ticket, 'could not confirm your refund of $30.00');
    expect(replies.join()).not.toContain('We have refunded');
    expect(await sandbox.sends(order.id)).toHaveLength(3);
    expect(await paidOut(order)).toEqual([]);
  });

  it.concurrent.each(['refuse', 'fail_at_once'])('with %s goes to a person', async (fault) => {
    const { order, ticket, caseId } = await askDespite({ fault });

    await api.waitForState(caseId, 'escalated');

    await expectTold(ticket, 'that money has not reached you');
    expect(await sandbox.sends(order.id)).toHaveLength(1);
    expect(await paidOut(order)).toEqual([]);
  });
});

describe('a refund', () => {
  it.concurrent.each(['webhook_first', 'pay_without_webhook'])(
    'that meets %s is one entry and one reply',
    async (fault) => {
      const { order, ticket, caseId } = await askDespite({ fault });

      await expectEvent(caseId, 'provider.called', { call: 'send' });

      const { refunds } = await api.waitForState(caseId, 'refunded');
      expect(refunds).toMatchObject([{ paidMinor: 3000, legs: [{ status: 'succeeded' }] }]);
      expect(await expectEvent(caseId, 'refund.succeeded')).toHaveLength(1);
      expect(await expectTold(ticket, 'We have refunded')).toHaveLength(1);
      expect(await paidOut(order)).toEqual([3000]);
    },
  );

  it.concurrent('is held while the provider cannot be read, then goes out by itself', async () => {
    const { order, caseId } = await askDespite({ fault: 'fail_reads', count: 9999 });
    await expectEvent(caseId, 'refund.held', { brake: 'provider_unavailable' });
    expect(await sandbox.sends(order.id)).toEqual([]);

    await sandbox.call('DELETE', `/faults?orderId=${order.id}`);

    await api.waitForState(caseId, 'refunded');
    expect(await paidOut(order)).toEqual([3000]);
  });

  it.concurrent.each([
    ['succeed', true, 'refunded', 'We have refunded $30.00'],
    ['succeed', false, 'refunded', 'We have refunded $30.00'],
    ['fail', true, 'escalated', 'that money has not reached you'],
    ['fail', false, 'escalated', 'that money has not reached you'],
  ] as const)('that is pending may %s (webhook: %s)', async (end, webhook, state, words) => {
    const { order, ticket, caseId } = await askDespite({ fault: 'pending' });
    const early = await expectTold(ticket, 'waiting for our payment provider');
    expect(early.join()).not.toContain('We have refunded');
    expect((await api.getCase(caseId)).state).toBe('refunding');

    const { id } = await eventually(async () => (await sandbox.refunds(order.id))[0] ?? false);
    await sandbox.call('POST', `/refunds/${id}/${end}`, { webhook });

    await api.waitForState(caseId, state);
    await expectTold(ticket, words);
    expect(await sandbox.sends(order.id)).toHaveLength(1);
  });
});
