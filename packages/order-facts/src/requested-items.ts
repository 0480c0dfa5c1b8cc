import type { Item, ItemSelection, Order, OrderFacts, RefundRequest } from '@makegood/contracts';
import { remainingQuantities } from '@makegood/money';
import { matchItems, type OrderLine } from '@makegood/understanding';

export function namedLines(order: Order, facts: OrderFacts): OrderLine[] {
  const remaining = remainingQuantities(facts);
  return order.lines.map(({ id, name, category, quantity }) => ({
    id,
    name,
    category,
    quantity,
    remaining: remaining.get(id) ?? 0,
  }));
}

/** Null when the customer has to be asked. */
export function itemsMeant(request: RefundRequest, lines: OrderLine[]): ItemSelection | null {
  const { purpose, reason, mentions } = request;
  const isAboutThePayment =
    purpose === 'status' || purpose === 'invoice' || reason === 'duplicate_charge';
  if (isAboutThePayment) return 'all';

  const match = matchItems(mentions, lines);
  if (match.kind === 'matched') return match.items;
  // Nothing is paid on a question, so it is answered for the whole order.
  return purpose === 'eligibility' ? 'all' : null;
}

/** A line gets one remedy without a person: a refund or a replacement. */
export function checkReplacement(
  selection: ItemSelection,
  lines: OrderLine[],
  replaced: Item[],
): { items: Item[]; granted: boolean } {
  const everything = lines.map(({ id, quantity }) => ({ lineId: id, quantity }));
  const items = selection === 'all' ? everything : selection;
  const hasNoRemedy = ({ lineId }: Item): boolean =>
    lines.some(({ id, quantity, remaining }) => id === lineId && remaining === quantity) &&
    !replaced.some((earlier) => earlier.lineId === lineId);
  return { items, granted: items.every(hasNoRemedy) };
}
