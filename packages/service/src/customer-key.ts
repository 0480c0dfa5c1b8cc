import { createHmac } from 'node:crypto';
import type { Order } from '@makegood/contracts';

/** ASCII only: full case folding would let the Kelvin sign pass for a k. */
export function comparableEmail(email: string): string {
  return email.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/** Stands for a customer in events, which hold no contact details. */
export function customerKey(
  hashKey: string,
  shopId: string,
  customer: { email: string } | { id: string },
): string {
  const owner =
    'email' in customer ? ['email', comparableEmail(customer.email)] : ['id', customer.id];
  return createHmac('sha256', hashKey)
    .update(JSON.stringify([shopId, ...owner]))
    .digest('hex');
}

/** Stands for an order's owner. The address counts first, since guests have no id. */
export function customerKeyOf(
  hashKey: string,
  shopId: string,
  order: Pick<Order, 'id' | 'customer'>,
): string {
  const { email, id } = order.customer;
  return customerKey(hashKey, shopId, email ? { email } : { id: id ?? `order ${order.id}` });
}
