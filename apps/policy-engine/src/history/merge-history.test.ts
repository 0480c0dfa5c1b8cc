import { expect, it } from '@jest/globals';
import type { HistoryEntry } from '@makegood/contracts';
import { mergeHistory } from './merge-history.js';

function entry(day: number, changes: Partial<HistoryEntry> = {}): HistoryEntry {
  const at = `2026-12-0${day}T00:00:00Z`;
  return {
    kind: 'outside_refund',
    orderId: 'A',
    amountMinor: 1000,
    currency: 'USD',
    at,
    ...changes,
  };
}
const own = entry(2, { kind: 'request' });

it.each([
  ["Makegood's own refund in a later export", [own], [entry(3)], [], [2]],
  ['a second refund of the same amount', [own], [entry(3), entry(4)], [], [4, 2]],
  ['a refund of another amount', [own], [entry(3, { amountMinor: 500 })], [], [3, 2]],
  ['a refund of another order', [own], [entry(3, { orderId: 'B' })], [], [3, 2]],
  ['a dispute beside a refund', [own], [entry(3, { kind: 'dispute' })], [], [3, 2]],
  ['a refund after a rejection', [entry(2, { kind: 'rejected' })], [entry(3)], [], [3, 2]],
  ['an outcome whose refund was seen', [entry(4, { amountMinor: 700 })], [], [entry(3)], [4]],
  ['an outcome after an earlier refund', [], [entry(1)], [entry(3)], [3, 1]],
])('counts each movement once, given %s', (_, seen, imported, reported, days) => {
  const merged = mergeHistory({
    seen,
    imported,
    shadowed: reported.map((it) => ({ entry: it, isReportedPaid: true })),
  });
  expect(merged.map(({ at }) => new Date(at).getUTCDate())).toEqual(days);
});

it('gives a refund that was seen the reason of its request, and adds none that was not', () => {
  const lost = (orderId: string) => ({
    entry: entry(2, { orderId, reason: 'not_received' }),
    isReportedPaid: false,
  });
  expect(
    mergeHistory({ seen: [entry(3)], imported: [], shadowed: [lost('A'), lost('B')] }),
  ).toEqual([entry(3, { reason: 'not_received' })]);
});
