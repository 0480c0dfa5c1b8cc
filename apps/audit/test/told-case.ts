import { randomUUID } from 'node:crypto';
import { orderFactsSchema, type EventName, type LegStatus, type Quote } from '@makegood/contracts';
import { newOrigin } from '@makegood/messaging';
import { quoteRefund, reduceQuote } from '@makegood/money';
import type { CaseEvent } from '../src/finance/approved.js';

/** A lamp for 100.00 plus 20.00 tax, paid on one card, unless told otherwise. */
const lampOrder = {
  id: 'ORD1',
  currency: 'USD',
  status: 'delivered',
  placedAt: '2025-10-01T10:00:00Z',
  lines: [{ id: 'lamp', quantity: 1, unitPriceMinor: 10_000, taxMinor: 2000 }],
  payments: [{ id: 'pi_1', capturedMinor: 12_000 }],
};

/** The events of a request for a whole order, told step by step, with the fields that audit reads. */
export class ToldCase {
  readonly id = randomUUID();
  readonly events: CaseEvent[] = [];
  readonly #order;
  #quote: Quote;
  #round = 1;
  #refundId = randomUUID();

  constructor(
    readonly shopId = 'pottery',
    order: object = {},
    restockingFeePercent = 0,
  ) {
    this.#order = orderFactsSchema.parse({ ...lampOrder, ...order });
    const request = { items: 'all', includeShipping: true, restockingFeePercent } as const;
    const result = quoteRefund(this.#order, request);
    if (!result.ok) throw new Error(result.refusal.message);
    this.#quote = result.quote;
  }

  tell(name: EventName, time: string, data: object = {}, actorId = 'approval'): this {
    this.events.push({
      ...newOrigin(this.shopId, this.id),
      ...{ id: randomUUID(), kind: 'event', name, source: 'approval' },
      time: new Date(time).toISOString(),
      actor: { kind: 'service', id: actorId },
      sequence: this.events.length + 1,
      data: { revision: 1, round: this.#round, ...data },
    } as CaseEvent);
    return this;
  }

  decided(time: string): this {
    return this.tell('refund.decided', time, {
      ticketId: 't1',
      policyVersion: 'v1',
      facts: { order: this.#order, stepMinor: 1 },
      claims: { reason: 'damaged' },
      decision: { quote: this.#quote },
    });
  }

  reviewed(time: string, reviewer: string, amountMinor?: number): this {
    if (amountMinor) this.#quote = reduceQuote(this.#quote, amountMinor);
    const review = { approvalId: this.id, decision: 'approved', amountMinor };
    return this.tell('review.recorded', time, review, reviewer);
  }

  newRound(time: string, cause: string): this {
    this.#round += 1;
    this.#refundId = randomUUID();
    return this.tell('round.started', time, { cause });
  }

  authorised(time: string, approvers: string[] = []): this {
    const { id: orderId, currency } = this.#order;
    const refundId = this.#refundId;
    return this.tell('refund.authorised', time, {
      decision: { quote: this.#quote },
      authorisation: {
        refundId,
        orderId,
        currency,
        approvers,
        ticketId: 't1',
        policyVersion: 'v1',
      },
    });
  }

  approved(time: string, approvers?: string[]): this {
    return this.decided(time).authorised(time, approvers);
  }

  adopted(time: string): this {
    return this.tell('refund.adopted', time, { refundId: this.#refundId });
  }

  /** Where each leg stands. A number is a leg that has succeeded for that amount. */
  reported(time: string, ...standings: (LegStatus | number)[]): this {
    const legs = this.#quote.payments.map(({ id, amountMinor }, index) => {
      const standing = standings[index];
      const leg = { paymentId: id, amountMinor, status: standing, providerRefundId: `re_${id}` };
      return typeof standing === 'number'
        ? { ...leg, status: 'succeeded', amountMinor: standing }
        : leg;
    });
    const statuses = ['unresolved', 'in_doubt', 'failed', 'pending'] as const;
    const status = statuses.find((each) => standings.includes(each)) ?? 'succeeded';
    const { id: orderId, currency } = this.#order;
    const summary = { refundId: this.#refundId, version: this.events.length, orderId, currency };
    return this.tell(`refund.${status}`, time, { ...summary, legs });
  }
}

export function refundedCase(
  shopId: string,
  openedAt: string,
  paidAt: string,
  order?: object,
): ToldCase {
  return new ToldCase(shopId, order)
    .tell('message.received', openedAt)
    .tell('case.moved', openedAt, { to: 'refunding' })
    .approved(openedAt)
    .reported(paidAt, 'succeeded')
    .tell('case.moved', paidAt, { to: 'refunded' });
}
