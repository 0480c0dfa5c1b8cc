import type { ProposalView, Trace } from '@makegood/contracts';
import { CommandError } from '../command-error.js';
import { StackError, type StackClient } from '../stack-client.js';

/** It goes into a path, so nothing else may pass for one. */
export function caseIdFrom(given: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(given)) return given.toLowerCase();
  throw new CommandError("Give the case's id, as in the address of its page in the console.");
}

export function readTrace(stack: StackClient, caseId: string): Promise<Trace> {
  return stack.json<Trace>('GET', `/v1/cases/${caseId}/trace`);
}

/** The reviewers' reasons by review id. An auditor may not read them, and they may have been erased. */
export async function readReasons(stack: StackClient, trace: Trace): Promise<Map<string, string>> {
  if (trace.refunds.every(({ reviews }) => reviews.length === 0)) return new Map();
  try {
    const { approvals } = await stack.json<ProposalView>(
      'GET',
      `/v1/cases/${trace.caseId}/proposal`,
    );
    return new Map(
      approvals.flatMap(({ reviews }) => reviews.map(({ id, reason }) => [id, reason])),
    );
  } catch (error) {
    if (error instanceof StackError) return new Map();
    throw error;
  }
}
