import { createHmac } from 'node:crypto';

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
