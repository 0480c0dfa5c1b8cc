import { currencySchema, idSchema, type Dispute } from '@makegood/contracts';
import { z } from 'zod';
import type { ProviderRefund } from './payment-provider.js';
import { fromStripeAmount } from './stripe-amounts.js';
import { markFromMetadata } from './stripe-metadata.js';

const amount = z.int().nonnegative();
const metadata = z
  .record(z.string(), z.string())
  .nullish()
  .transform((given) => given ?? {});
const created = z.int().transform((seconds) => new Date(seconds * 1000).toISOString());

/** A status that is not known to be final counts as money that may still leave. */
export function refundStatusOf(status: string | null): ProviderRefund['status'] {
  if (status === 'succeeded') return status;
  return status === 'failed' || status === 'canceled' ? 'failed' : 'pending';
}

export const stripeRefundSchema = z
  .object({
    id: idSchema,
    object: z.literal('refund'),
    amount,
    currency: currencySchema,
    status: z.string().nullable(),
    payment_intent: idSchema.nullish(),
    charge: idSchema.nullish(),
    created,
    metadata,
  })
  .transform((refund): ProviderRefund => ({
    id: refund.id,
    paymentId: refund.payment_intent ?? refund.charge ?? 'unknown',
    amountMinor: fromStripeAmount(refund.amount, refund.currency),
    currency: refund.currency,
    status: refundStatusOf(refund.status),
    createdAt: refund.created,
    mark: markFromMetadata(refund.metadata),
  }));

/** An enquiry that closed, or a dispute that was prevented, took no money as a dispute. */
function disputeStatusOf(status: string): Dispute['status'] {
  if (status === 'lost') return status;
  return ['won', 'warning_closed', 'prevented'].includes(status) ? 'won' : 'open';
}

export const stripeDisputeSchema = z
  .object({
    id: idSchema,
    amount,
    currency: currencySchema,
    status: z.string(),
    payment_intent: idSchema,
    created,
  })
  .transform((dispute) => ({
    id: dispute.id,
    paymentId: dispute.payment_intent,
    amountMinor: fromStripeAmount(dispute.amount, dispute.currency),
    status: disputeStatusOf(dispute.status),
    createdAt: dispute.created,
  }));

export const stripePaymentSchema = z.object({
  object: z.literal('payment_intent'),
  amount_received: amount,
  currency: currencySchema,
  metadata,
  latest_charge: z.object({ disputed: z.boolean().optional() }).nullish(),
});

export function stripePageOf<Entry>(
  entry: z.ZodType<Entry>,
): z.ZodType<{ data: Entry[]; has_more: boolean }> {
  return z.object({ data: z.array(entry), has_more: z.boolean() });
}
