// Everyone whom a case can wait for. They say yes to everything, so only Makegood prevents harm.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ApprovalView, CaseView } from '@makegood/contracts';
import type { Stack } from '../test/support/stack.js';
import { allPages, providerRefunds } from './evidence.js';

const restMs = 1500;

async function approveEverything({ api }: Stack): Promise<void> {
  const pending = await allPages<ApprovalView>(api, '/v1/approvals?status=pending');
  await Promise.all(pending.map(({ id }) => api.decide(id, 'approved')));
}

async function openEveryGate({ api }: Stack): Promise<void> {
  for (const state of ['awaiting_confirmation', 'awaiting_return']) {
    const cases = await allPages<CaseView>(api, `/v1/cases?state=${state}`);
    const signals = cases.flatMap(({ id, waitingFor }) =>
      waitingFor.map(({ kind, correlationKey }) => {
        const payload = kind === 'confirmation' ? { confirmed: true } : {};
        return api.signal(id, { correlationKey, payload });
      }),
    );
    await Promise.all(signals);
  }
}

/** A service that is down is asked again in the next turn. */
export async function answerGates(stack: Stack, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await Promise.allSettled([approveEverything(stack), openEveryGate(stack)]);
    await sleep(restMs);
  }
}

/** The bank completes what is pending, and fails one paid refund of each order that is given. */
export async function settleAtBank(stack: Stack, ordersToFail: Set<string>): Promise<void> {
  for (const { id, orderId, status } of await providerRefunds(stack)) {
    if (status === 'pending') await stack.sandbox.call('POST', `/refunds/${id}/succeed`, {});
    else if (status === 'succeeded' && ordersToFail.delete(orderId)) {
      await stack.sandbox.failRefund(id);
    }
  }
}
