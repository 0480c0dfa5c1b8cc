// Reads what the checker judges, from the provider, the helpdesk and the public API alone.
import { serviceNames, type CaseView, type Page } from '@makegood/contracts';
import type { ApiClient } from '../test/support/api-client.js';
import { bodyOf } from '../test/support/http.js';
import type { Stack } from '../test/support/stack.js';
import type { Evidence, ProviderRefund } from './checker.js';
import type { Customers } from './customers.js';

export async function allPages<T>(api: ApiClient, path: string): Promise<T[]> {
  const items: T[] = [];
  const first = `${path}${path.includes('?') ? '&' : '?'}limit=200`;
  for (let next: string | null = first; next !== null;) {
    const page: Page<T> = await bodyOf(api.request<Page<T>>('GET', next));
    items.push(...page.items);
    next = page.nextCursor && `${first}&cursor=${encodeURIComponent(page.nextCursor)}`;
  }
  return items;
}

export async function providerRefunds({ sandbox }: Stack): Promise<ProviderRefund[]> {
  return (await sandbox.call<{ refunds: ProviderRefund[] }>('GET', '/refunds')).refunds;
}

export async function gatherEvidence(stack: Stack, customers: Customers): Promise<Evidence> {
  const cases = await allPages<CaseView>(stack.api, '/v1/cases');
  const { replies } = await stack.sandbox.call<Pick<Evidence, 'replies'>>('GET', '/replies');
  const { acknowledged, refundedByHand } = customers;
  return { acknowledged, refundedByHand, cases, replies, refunds: await providerRefunds(stack) };
}

export async function countDeadLetters({ api }: Stack): Promise<number> {
  const lists = serviceNames.map((name) => allPages(api, `/v1/services/${name}/dead-letters`));
  return (await Promise.all(lists)).flat().length;
}

/** The faults that calls really met. The sandbox keeps only its latest calls, so `note` often. */
export class FaultsMet {
  private readonly byCall = new Map<string, string>();

  constructor(private readonly stack: Stack) {}

  get names(): string[] {
    return [...this.byCall.values()];
  }

  async note(): Promise<void> {
    const { calls } = await this.stack.sandbox.call<{
      calls: { party: string; tickMicros: number; fault: string | null }[];
    }>('GET', '/calls');
    for (const { party, tickMicros, fault } of calls) {
      if (fault !== null) this.byCall.set(`${party}/${tickMicros}`, fault);
    }
  }
}
