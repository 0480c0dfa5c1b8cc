import { describe, expect, it } from '@jest/globals';
import type { UncertainAction } from '@makegood/contracts';
import { bodyOf, eventually, sharedStack } from './support/index.js';
import { payingOn } from './support/paying.js';

const stack = sharedStack();
const { api, outlet, sandbox } = stack;
const { ask, askDespite, approve, paidOut, expectTold, expectEvent, makegood } = payingOn(stack);

async function uncertain(fault: object = { fault: 'fail_before_paying', count: 3 }) {
  const asked = await askDespite(fault);
  const { refunds } = await api.waitForState(asked.caseId, 'escalated');
  const { id } = refunds[0]!.legs[0]!;
  const path = `/v1/uncertain-actions/${id}`;
  return {
    ...asked,
    id,
    path,
    show: () => bodyOf(api.request<UncertainAction>('GET', path)),
    settle: (outcome: string) =>
      api.request('POST', `${path}/settlement`, { body: { outcome, reason: 'Checked.' } }),
  };
}

describe('an uncertain action', () => {
  it.concurrent(
    'is listed, shown, and settled by a refund made by hand',
    async () => {
      const { id, order, ticket, caseId } = await uncertain();

      expect((await makegood('uncertain')).stdout).toMatch(
        new RegExp(`${id} +${order.id} +USD 30.00 +sends_exhausted`),
      );
      const shown = await makegood('uncertain', 'show', id);
      expect(shown.stdout.match(/send +unknown +api_error/g)).toHaveLength(3);
      expect(shown.stdout).toMatch(/look_up +not_found/);

      const settling = ['uncertain', 'settle', id, 'paid', '--reason', 'Paid in the dashboard.'];
      expect(await makegood(...settling)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('no such refund'),
      });
      const byHand = await sandbox.refundByHand(order.id, 3000);
      const settled = await makegood(...settling, '--provider-refund', byHand.id);

      expect(settled.stdout).toMatch(/paid +demo-admin +Paid in the dashboard\./);
      await api.waitForState(caseId, 'refunded');
      await expectTold(ticket, byHand.id);
      const [event] = await expectEvent(caseId, 'refund.settled', { outcome: 'paid' });
      expect(event!.actor).toEqual({ kind: 'person', id: 'demo-admin' });
      expect(JSON.stringify(event)).not.toContain('dashboard');
      expect((await makegood('uncertain', 'list', '--settled', '--json')).stdout).toContain(id);
      expect(await paidOut(order)).toEqual([3000]);
    },
    120_000,
  );

  it.concurrent(
    'keeps its item reserved until it is settled as not paid',
    async () => {
      const { order, ticket, caseId, settle, show } = await uncertain();
      await expectTold((await ask(order)).ticket, 'already under way');
      expect((await settle('ask_again')).body).toMatchObject({ status: 'open' });

      await eventually(async () => (await settle('not_paid')).status === 200, { everyMs: 1000 });

      const { settlements, notPaidAllowedAt } = await show();
      expect(settlements.map(({ outcome }) => outcome)).toEqual(['ask_again', 'not_paid']);
      expect(Date.parse(settlements[1]!.at)).toBeGreaterThanOrEqual(Date.parse(notPaidAllowedAt));
      await expectTold(ticket, 'that money has not reached you');
      await expectEvent(caseId, 'refund.settled', { outcome: 'not_paid' });
      expect((await settle('not_paid')).status).toBe(409);
      const again = await ask(order);
      await approve(again.caseId);
      await api.waitForState(again.caseId, 'refunded');
      expect(await paidOut(order)).toEqual([3000]);
    },
    120_000,
  );

  it.concurrent('follows a receipt for another amount, once a person accepts it', async () => {
    const { ticket, settle, show } = await uncertain({
      fault: 'pay_other_amount',
      amountMinor: 2000,
    });
    expect(await show()).toMatchObject({ cause: 'receipt_differs', providerMinor: 2000 });
    expect((await expectTold(ticket, 'could not confirm')).join()).not.toContain('$20.00');

    expect((await settle('not_paid')).status).toBe(409);
    expect((await settle('paid')).status).toBe(200);

    await expectTold(ticket, 'The other $10.00 has not been paid');
  });

  it.concurrent('is not settled while the provider cannot be read', async () => {
    const { order, settle, show } = await uncertain({ fault: 'pay_other_amount' });
    await sandbox.addFault(order.id, 'fail_reads', 999);

    const { status } = await settle('paid');

    await sandbox.call('DELETE', `/faults?orderId=${order.id}`);
    expect(status).toBe(503);
    expect(await show()).toMatchObject({ status: 'open', settlements: [] });
  });

  it.concurrent("is for its own shop's admins alone, and needs a reason", async () => {
    const { path } = await uncertain({ fault: 'pay_other_amount' });
    const body = { outcome: 'paid', reason: 'Checked.' };

    const answers = await Promise.all([
      api.request('POST', `${path}/settlement`, { as: 'reviewer', body }),
      api.request('GET', path, { as: 'integration' }),
      outlet.request('POST', `${path}/settlement`, { body }),
      outlet.request('GET', path),
      api.request('POST', `${path}/settlement`, { body: { ...body, reason: ' ' } }),
    ]);

    expect(answers.map(({ status }) => status)).toEqual([403, 403, 404, 404, 400]);
  });
});
