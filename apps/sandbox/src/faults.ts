import { idSchema } from '@makegood/contracts';
import { z } from 'zod';

export const refundFaultNames = [
  'pay_then_reset',
  'pay_then_500',
  'pay_then_hang',
  'pay_then_500_and_forget_key',
  'fail_before_paying',
  'fail_with_stored_500',
  'rate_limit',
  'key_in_use',
  'pay_other_amount',
  'error_without_body',
  'bad_gateway_html',
  'refuse',
  'pending',
  'fail_at_once',
  'webhook_first',
  'hang_before_paying',
  'pay_without_webhook',
] as const;

const count = z.int().positive().default(1);
const onPayments = { orderId: idSchema, paymentId: idSchema.optional(), count };

const refundFaultSchema = z.strictObject({
  ...onPayments,
  fault: z.enum(refundFaultNames),
  webhook: z.boolean().default(true),
  /** For `rate_limit`. */
  retryAfterSeconds: z.int().nonnegative().default(1),
  /** For `pay_other_amount`. */
  amountMinor: z.int().positive().optional(),
  /** For `refuse`. */
  code: idSchema.default('charge_not_refundable'),
});
export type RefundFault = z.infer<typeof refundFaultSchema>;

const readFaultSchema = z.strictObject({ ...onPayments, fault: z.literal('fail_reads') });
export type ReadFault = z.infer<typeof readFaultSchema>;

const orderFaultSchema = z.strictObject({
  fault: z.literal('fail_order_reads'),
  orderId: idSchema,
  count,
});
export type OrderFault = z.infer<typeof orderFaultSchema>;

const replyFaultSchema = z.strictObject({
  fault: z.enum(['accept_reply_then_reset', 'fail_reply']),
  ticketId: idSchema,
  count,
});
export type ReplyFault = z.infer<typeof replyFaultSchema>;

const handoverFaultSchema = z.strictObject({
  fault: z.enum(['open_ticket_then_reset', 'fail_create_ticket']),
  ticketId: idSchema,
  count,
});
export type HandoverFault = z.infer<typeof handoverFaultSchema>;

export function isHandoverFault(fault: object): fault is HandoverFault {
  return handoverFaultSchema.safeParse(fault).success;
}

export const providerFaultSchema = z.discriminatedUnion('fault', [
  refundFaultSchema,
  readFaultSchema,
]);

export const faultSchema = z.discriminatedUnion('fault', [
  refundFaultSchema,
  readFaultSchema,
  orderFaultSchema,
  replyFaultSchema,
  handoverFaultSchema,
]);
export type FaultName = z.infer<typeof faultSchema>['fault'];

/** Faults that wait for calls, first in first out for each subject: an order or a ticket. */
export class FaultQueue<Fault extends { fault: FaultName; count: number; paymentId?: string }> {
  private readonly waiting = new Map<string, Fault[]>();

  add(subject: string, fault: Fault): void {
    this.waiting.set(subject, [...(this.waiting.get(subject) ?? []), { ...fault }]);
  }

  /** Uses up one turn of the first fault that applies to this call. */
  take(subject: string, paymentId?: string): Fault | undefined {
    const faults = this.waiting.get(subject) ?? [];
    const fault = faults.find((one) => one.paymentId === undefined || one.paymentId === paymentId);
    if (!fault) return undefined;

    fault.count -= 1;
    if (fault.count === 0) faults.splice(faults.indexOf(fault), 1);
    if (faults.length === 0) this.waiting.delete(subject);
    return fault;
  }

  /** Without a subject, clears every fault. */
  clear(subject?: string): void {
    if (subject === undefined) this.waiting.clear();
    else this.waiting.delete(subject);
  }
}
