import { expect, it } from '@jest/globals';
import { anOrder, aTicket, bodyOf, daysAgo, runCli, sharedStack } from './support/index.js';
import { investigationOf } from './support/investigation.js';

const stack = sharedStack();
const { api, sandbox } = stack;

async function claimADuplicate(chargedDaysAgo: [number, number]) {
  const order = anOrder({ priceMinor: 1900 });
  order.payments.push({ ...order.payments[0]!, id: `${order.payments[0]!.id}_again` });
  const payments = order.payments.map((payment, index) => ({
    ...payment,
    createdAt: daysAgo(chargedDaysAgo[index]!),
  }));
  await sandbox.addOrder({ ...order, provider: { payments } });
  const text = `I was charged twice for one month on order ${order.id}, please refund the extra charge`;
  const caseId = await api.sendTicket(aTicket(order, { text }));
  return { order, caseId, ...(await investigationOf(api, caseId)) };
}

it.concurrent(
  'finds both settled charges, opens no gate, and has exactly the extra one refunded on approval',
  async () => {
    const { order, caseId, approvalId, phase, recommendation } = await claimADuplicate([6, 6]);
    const settled = {
      status: 'settled',
      method: 'card',
      refundableMinor: 1900,
      settlementDate: expect.any(String),
    };
    expect(phase).toBe('awaiting_approval');
    expect(recommendation).toMatchObject({
      action: 'approve_refund',
      madeBy: 'rules',
      customer: { email: order.customer.email },
      amountMinor: 1900,
      rule: 'duplicate_charge',
      paymentCheck: {
        payments: order.payments.map(({ id }) => ({ transactionId: id, ...settled })),
      },
      draftReply: expect.stringContaining('$19.00'),
      failedChecks: [],
    });
    await api.waitForEvents(caseId, 'investigation.finished');
    expect(await api.waitForEvents(caseId, 'investigation.tool_called', 5)).toMatchObject(
      ['read_order', 'read_history', 'read_policy', 'search_knowledge', 'check_payments'].map(
        (tool) => ({ tool, outcome: 'answered' }),
      ),
    );
    expect(
      (await runCli(['approvals', 'show', approvalId, '--data-dir', stack.dataDir])).stdout,
    ).toContain('Approve USD 19.00, under the rule duplicate_charge (rule-made)');
    expect(await sandbox.sends(order.id)).toEqual([]);

    await bodyOf(api.decide(approvalId, 'approved'));
    await api.waitForState(caseId, 'refunded');
    expect(await sandbox.refunds(order.id)).toMatchObject([
      { paymentId: order.payments[1]!.id, amountMinor: 1900 },
    ]);
  },
);

it.concurrent("does not recommend a duplicate that is two months' bills", async () => {
  const { recommendation } = await claimADuplicate([31, 1]);
  expect(recommendation).toMatchObject({
    action: 'deny_refund',
    amountMinor: null,
    reasons: [expect.stringContaining('30 days apart')],
    paymentCheck: { payments: [{ status: 'settled' }, { status: 'pending' }] },
  });
});
