// What the tests of item matching share.
import type { OrderLine } from './line-names.js';
import { matchItems } from './match-items.js';

export function order(
  lines: Record<string, [name: string, quantity: number, remaining?: number]>,
): OrderLine[] {
  return Object.entries(lines).map(([id, [name, quantity, remaining = quantity]]) => ({
    id,
    name,
    category: 'home',
    quantity,
    remaining,
  }));
}

/** Messages are separated by " | ", and the answer is written as "mug:1 lamp:1". */
export function read(messages: string, lines: OrderLine[]): string {
  const match = matchItems(messages.split(' | '), lines);
  if (match.kind === 'unclear') return 'unclear';
  return match.items === 'all'
    ? 'all'
    : match.items.map(({ lineId, quantity }) => `${lineId}:${quantity}`).join(' ');
}
