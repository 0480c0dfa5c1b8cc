import type { OrderInput } from '@makegood/contracts';
import { eventually, type WaitOptions } from './eventually.js';
import { bodyOf, request } from './http.js';

export interface ProviderRefund {
  id: string;
  paymentId: string;
  amountMinor: number;
  currency: string;
  status: string;
}

/** Steers the sandbox, and reads its own record of what happened. */
export class SandboxClient {
  constructor(private readonly url: () => string) {}

  /** Any route under `/sandbox`. It has to succeed. */
  call<T = unknown>(method: string, path: string, body?: unknown): Promise<T> {
    return bodyOf(request<T>(method, `${this.url()}/sandbox${path}`, { body }));
  }

  async addOrder<T extends OrderInput>(order: T): Promise<T> {
    await this.call('POST', '/orders', order);
    return order;
  }

  async refunds(orderId: string): Promise<ProviderRefund[]> {
    const path = `/refunds?orderId=${encodeURIComponent(orderId)}`;
    return (await this.call<{ refunds: ProviderRefund[] }>('GET', path)).refunds;
  }

  refundByHand(orderId: string, amountMinor: number): Promise<unknown> {
    return this.call('POST', '/refunds', { orderId, amountMinor });
  }

  failRefund(providerRefundId: string): Promise<unknown> {
    return this.call('POST', `/refunds/${providerRefundId}/fail`, {});
  }

  openDispute(orderId: string, amountMinor: number): Promise<unknown> {
    return this.call('POST', '/disputes', { orderId, amountMinor });
  }

  addFault(orderId: string, fault: string, count = 1): Promise<unknown> {
    return this.call('POST', '/faults', { orderId, fault, count });
  }

  /** The texts that have reached the customer. */
  async replies(ticketId: string): Promise<string[]> {
    const path = `/replies?ticketId=${encodeURIComponent(ticketId)}`;
    const { replies } = await this.call<{ replies: { text: string }[] }>('GET', path);
    return replies.map(({ text }) => text);
  }

  waitForReplies(ticketId: string, count = 1, options?: WaitOptions): Promise<string[]> {
    return eventually(async () => {
      const replies = await this.replies(ticketId);
      if (replies.length >= count) return replies;
      throw new Error(`Expected ${count} replies, and there are: ${JSON.stringify(replies)}`);
    }, options);
  }
}
