import { describe, expect, it } from '@jest/globals';
import type { CaseState, Trace } from '@makegood/contracts';
import {
  anOrder,
  aTicket,
  bodyOf,
  daysAgo,
  eventually,
  runCli,
  sharedStack,
} from './support/index.js';

const stack = sharedStack();
const { api, sandbox } = stack;

function traceOf(caseId: string): Promise<Trace> {
  return bodyOf(api.request('GET', `/v1/cases/${caseId}/trace`, { as: 'auditor' }));
}

/** Waits until it has that state, and every event that the test goes on to look at. */
function traceOnce(
  caseId: string,
  state: CaseState,
  check: (trace: Trace) => void,
): Promise<Trace> {
  return eventually(async () => {
    const trace = await traceOf(caseId);
    expect(trace).toMatchObject({ state, gaps: [] });
    check(trace);
    return trace;
  });
}

function callsNamed({ timeline }: Trace, name: string) {
  return timeline.flatMap(({ call }) => (call?.name === name ? call : []));
}

function traceCommand(as: 'auditor' | 'admin' | 'reviewer', ...args: string[]) {
  const { url, tokens } = stack.connection;
  return runCli(['trace', ...args, '--url', url], { MAKEGOOD_TOKEN: tokens[as] });
}

describe('a trace', () => {
  it.concurrent('has every call of a case that met failures, as the sandbox saw them', async () => {
    const order = await sandbox.addOrder(anOrder());
    const ticket = aTicket(order);
    await sandbox.addFault(order.id, 'fail_order_reads', 4);
    await sandbox.addFault(order.id, 'fail_before_paying');
    await sandbox.call('POST', '/faults', { fault: 'fail_reply', ticketId: ticket.ticketId });
    const caseId = await api.sendTicket(ticket);

    const trace = await traceOnce(caseId, 'refunded', (found) => {
      expect(callsNamed(found, 'send_reply').slice(0, 2)).toMatchObject([
        { failed: true, attempts: 1 },
        { failed: false, isRetry: true },
      ]);
      expect(callsNamed(found, 'send_refund')).toMatchObject([
        { failed: true },
        { outcome: 'succeeded', isRetry: true },
      ]);
      expect(found.why).toBe(
        'The provider confirmed the refund of USD 25.00, approved by the policy alone.',
      );
      // The first job failed with its call, and was not taken for done.
      expect(callsNamed(found, 'read_order').slice(0, 2)).toMatchObject([
        { outcome: 'http_503', attempts: 3, isRetry: false },
        { outcome: 'answered', attempts: 2, isRetry: true },
      ]);
    });

    await eventually(async () => {
      const seen = (await sandbox.calls(order.id)).filter(({ kind }) => kind === 'read_order');
      const reads = callsNamed(await traceOf(caseId), 'read_order');
      expect(reads.reduce((sum, { attempts }) => sum + attempts, 0)).toBe(seen.length);
    });
    // It includes the waits between its attempts.
    expect(callsNamed(trace, 'read_order')[0]!.latencyMs).toBeGreaterThan(250);
    expect(callsNamed(trace, 'read_payments')[0]).toMatchObject({ outcome: 'answered' });
    expect(callsNamed(trace, 'look_up_refund')[0]).toMatchObject({ outcome: 'not_found' });
    expect(trace.counts).toMatchObject({ modelCalls: 0, validationFailures: 0 });
    expect(trace.counts.retries).toBeGreaterThanOrEqual(6);
    expect(trace.timeline.flatMap(({ state }) => state ?? []).at(0)).toBe('received');
  });

  it.concurrent(
    "has a refund's record, whose prose only a reviewer's rights can fetch",
    async () => {
      const order = await sandbox.addOrder(anOrder({ priceMinor: 15_000 }));
      const caseId = await api.sendTicket(aTicket(order));
      await api.waitForEvents(caseId, 'investigation.finished');
      await api.decide((await api.pendingApproval(caseId)).id, 'approved');

      const trace = await traceOnce(caseId, 'refunded', ({ refunds, timeline }) => {
        expect(refunds.at(-1)).toMatchObject({
          state: 'succeeded',
          authorisation: expect.any(Object),
        });
        // The investigator's check goes through the executor, which commits nothing for it.
        expect(timeline.map(({ call }) => call?.name)).toContain('check_payments');
        expect(timeline.map(({ call }) => call?.name)).toContain('read_order');
      });

      const [send] = await sandbox.sends(order.id);
      const [paid] = await sandbox.refunds(order.id);
      expect(trace.refunds.at(-1)).toMatchObject({
        caseId,
        customerKey: expect.stringMatching(/^[\w-]{20,}$/),
        orderId: order.id,
        requested: { reason: 'damaged' },
        modelOutput: { readings: [{ intent: 'refund_request', classifier: 'built_in' }] },
        policyVersion: expect.stringMatching(/^[0-9a-f]{64}$/),
        reviews: [{ reviewer: 'demo-reviewer', decision: 'approved' }],
        authorisation: { amountMinor: 15_000, approvers: ['demo-reviewer'] },
        payments: [
          { idempotencyKey: send!.idempotencyKey, providerRefundId: paid!.id, status: 'succeeded' },
        ],
        paidMinor: 15_000,
      });
      expect(JSON.stringify(trace)).not.toMatch(/Checked against|example\.com|mug/i);

      const [auditors, admins] = await Promise.all([
        traceCommand('auditor', caseId),
        traceCommand('admin', caseId),
      ]);
      expect(auditors).toMatchObject({ code: 0, stderr: '' });
      expect(auditors.stdout).toMatch(/Shop: read the order \[answered, \d+ ms, 1 attempt\]/);
      expect(auditors.stdout).toContain(
        `reason by reference, ${trace.refunds.at(-1)!.reviews[0]!.reviewId}`,
      );
      expect(admins.stdout).toContain('Checked against the order.');
    },
  );

  it.concurrent('says why a case was denied, and why another is with a person', async () => {
    const late = await sandbox.addOrder(
      anOrder({ placedAt: daysAgo(70), deliveredAt: daysAgo(60) }),
    );
    const denied = await api.sendTicket(aTicket(late));
    const escalated = await api.sendTicket(
      aTicket(anOrder(), { text: 'I want to speak to a human agent' }),
    );

    await traceOnce(denied, 'denied', (trace) =>
      expect(trace).toMatchObject({
        hasEnded: true,
        why: expect.stringMatching(/^The policy denied it\. .*30/),
        refunds: [{ state: 'denied', authorisation: null }],
      }),
    );
    await traceOnce(escalated, 'escalated', (trace) => {
      expect(trace.why).toBe('A person has to act. The customer asked for a person.');
      expect(callsNamed(trace, 'create_ticket')).toMatchObject([{ outcome: 'answered' }]);
    });
    const { stdout } = await traceCommand('auditor', denied, '--json');
    expect(JSON.parse(stdout)).toMatchObject({ caseId: denied, state: 'denied' });
  });

  it.concurrent('is refused for what is not an id', async () => {
    expect(await traceCommand('auditor', '../controls')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Give the case's id"),
    });
  });
});
