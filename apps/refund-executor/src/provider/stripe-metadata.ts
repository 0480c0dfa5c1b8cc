import { idSchema, shopIdSchema } from '@makegood/contracts';
import { z } from 'zod';
import type { Mark } from './payment-provider.js';

type Metadata = Record<string, string>;

/** Stripe allows 50 keys, with 500 characters to a value. */
const charactersPerValue = 500;
const maxValuesPerList = 18;

function escapeToAscii(json: string): string {
  return json.replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Cut as ASCII, so that no cut falls inside a character. A list that is too long is left out. */
function spread(name: string, list: unknown[] | undefined): Metadata {
  if (!list) return {};
  const parts = escapeToAscii(JSON.stringify(list)).match(
    new RegExp(`.{1,${charactersPerValue}}`, 'g'),
  );
  if (!parts || parts.length > maxValuesPerList) return {};
  return Object.fromEntries(parts.map((part, index) => [`makegood_${name}_${index}`, part]));
}

function gather(name: string, metadata: Metadata): [string, number][] | undefined {
  const parts = Array.from(
    { length: maxValuesPerList },
    (_, index) => metadata[`makegood_${name}_${index}`] ?? '',
  );
  try {
    return z.array(z.tuple([idSchema, z.int().positive()])).parse(JSON.parse(parts.join('')));
  } catch {
    return undefined;
  }
}

export function markToMetadata(mark: Mark): Metadata {
  const lines = mark.lines?.map(({ lineId, quantity }) => [lineId, quantity]);
  const legs = mark.legs?.map(({ paymentId, amountMinor }) => [paymentId, amountMinor]);
  return {
    makegood_shop_id: mark.shopId,
    makegood_leg_id: mark.legId,
    makegood_refund_id: mark.refundId,
    makegood_case_id: mark.caseId,
    makegood_ticket_id: mark.ticketId,
    makegood_order_id: mark.orderId,
    makegood_revision: String(mark.revision),
    makegood_round: String(mark.round),
    makegood_shipping_minor: String(mark.shippingMinor),
    ...spread('lines', lines),
    ...spread('legs', legs),
  };
}

const count = z.coerce.number().int().positive().max(1_000_000);
const metadataSchema = z.object({
  makegood_shop_id: shopIdSchema,
  makegood_leg_id: z.uuid(),
  makegood_refund_id: z.uuid(),
  makegood_case_id: z.uuid(),
  makegood_ticket_id: idSchema,
  makegood_order_id: idSchema,
  makegood_revision: count,
  makegood_round: count,
  makegood_shipping_minor: z.coerce.number().int().nonnegative(),
});

export function markFromMetadata(metadata: Metadata): Mark | null {
  const { data } = metadataSchema.safeParse(metadata);
  if (!data) return null;
  return {
    shopId: data.makegood_shop_id,
    legId: data.makegood_leg_id,
    refundId: data.makegood_refund_id,
    caseId: data.makegood_case_id,
    ticketId: data.makegood_ticket_id,
    orderId: data.makegood_order_id,
    revision: data.makegood_revision,
    round: data.makegood_round,
    shippingMinor: data.makegood_shipping_minor,
    lines: gather('lines', metadata)?.map(([lineId, quantity]) => ({ lineId, quantity })) ?? null,
    legs:
      gather('legs', metadata)?.map(([paymentId, amountMinor]) => ({ paymentId, amountMinor })) ??
      null,
  };
}
