import { idSchema, type JobData } from '@makegood/contracts';
import Stripe from 'stripe';
import { z } from 'zod';
import { refundStatusOf } from './stripe-objects.js';

const eventSchema = z.object({
  type: z.string().regex(/^(refund\.|charge\.refund|charge\.dispute\.)/),
  data: z.object({
    object: z.object({
      id: idSchema,
      object: z.string(),
      status: z.string().nullish(),
      payment_intent: idSchema,
    }),
  }),
});

export function isSignedByStripe(body: Buffer, signature: string, secret: string): boolean {
  try {
    Stripe.webhooks.constructEvent(body, signature, secret);
    return true;
  } catch {
    return false;
  }
}

/** The payment that an event asks us to look at again, if it is about a refund or a dispute. */
export function paymentToRefresh(event: unknown): JobData<'refresh-payment'> | undefined {
  const subject = eventSchema.safeParse(event).data?.data.object;
  if (!subject) return undefined;
  const hint = { providerRefundId: subject.id, status: refundStatusOf(subject.status ?? null) };
  return { paymentId: subject.payment_intent, hint: subject.object === 'refund' ? hint : null };
}
