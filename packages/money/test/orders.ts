import { orderFactsSchema, type OrderFacts, type Quote } from '@makegood/contracts';
import type { QuoteResult } from '../src/index.js';

export function line(id: string, unitPriceMinor: number, more = {}) {
  return { id, quantity: 1, unitPriceMinor, ...more };
}

export function card(id: string, capturedMinor: number) {
  return { id, method: 'card', capturedMinor };
}

export function units(lineId: string, quantity = 1) {
  return [{ lineId, quantity }];
}

export function refund(amountMinor: number, more = {}) {
  return { id: 're_1', paymentId: 'pi_1', amountMinor, status: 'succeeded', ...more };
}

/** A delivered order, with `captured` on one card unless `more` lists the payments. */
export function order(lines: object[], captured: number, more = {}): OrderFacts {
  return orderFactsSchema.parse({
    id: 'ORD123',
    currency: 'USD',
    status: 'delivered',
    placedAt: '2026-12-01T10:00:00Z',
    deliveredAt: '2026-12-04T10:00:00Z',
    lines,
    payments: [card('pi_1', captured)],
    ...more,
  });
}

export function quoteOf(result: QuoteResult): Quote {
  if (!result.ok) throw new Error(`Refused: ${result.refusal.message}`);
  return result.quote;
}

export function outcomeOf(result: QuoteResult) {
  return result.ok ? result.quote.amountMinor : result.refusal.code;
}

/** The order as it reads once Makegood has paid the quote. */
export function afterPaying(facts: OrderFacts, quote: Quote): OrderFacts {
  const refundId = `00000000-0000-4000-8000-${String(facts.refunds.length).padStart(12, '0')}`;
  const legs = quote.payments.map(({ id, amountMinor }, leg) => ({
    id: `re_${facts.refunds.length + leg + 1}`,
    paymentId: id,
    amountMinor,
    status: 'succeeded' as const,
    lines: quote.lines.map(({ lineId, quantity }) => ({ lineId, quantity })),
    shippingMinor: quote.shippingMinor,
    refundId,
  }));
  return { ...facts, refunds: [...facts.refunds, ...legs] };
}
