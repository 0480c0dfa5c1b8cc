import {
  currencySchema,
  disputeSchema,
  earlierRefundSchema,
  idSchema,
  orderSchema,
  paymentSchema,
  timeSchema,
} from '@makegood/contracts';
import { z } from 'zod';

export const paymentStatusSchema = z.enum([
  'succeeded',
  'processing',
  'requires_capture',
  'canceled',
]);

const providerPaymentSchema = paymentSchema.extend({
  currency: currencySchema.optional(),
  status: paymentStatusSchema.optional(),
  /** By default, when the order was placed. */
  createdAt: timeSchema.optional(),
  /** Replaces the usual `{order_id}`. */
  metadata: z.record(idSchema, z.string()).optional(),
});

/** An order, and where the provider's record is to differ from it. */
export const newOrderSchema = orderSchema.extend({
  provider: z
    .strictObject({
      currency: currencySchema.optional(),
      payments: z.array(providerPaymentSchema).max(1000).optional(),
      refunds: z.array(earlierRefundSchema).optional(),
      disputes: z.array(disputeSchema).optional(),
    })
    .optional(),
});
export type NewOrder = z.infer<typeof newOrderSchema>;
export type NewPayment = z.infer<typeof providerPaymentSchema>;
