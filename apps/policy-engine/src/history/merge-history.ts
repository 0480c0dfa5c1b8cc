// One refund may be known from Makegood's own record, from an import and from a reported outcome.
import type { HistoryEntry } from '@makegood/contracts';

export interface Shadowed {
  /** Dated at the request, and its amount may be only the proposed one. */
  entry: HistoryEntry;
  isReportedPaid: boolean;
}

export interface Sources {
  seen: HistoryEntry[];
  imported: HistoryEntry[];
  shadowed: Shadowed[];
}

function isRefund({ kind }: HistoryEntry): boolean {
  return kind === 'request' || kind === 'outside_refund';
}

function isSameMovement(known: HistoryEntry, other: HistoryEntry): boolean {
  const isSameKind = isRefund(other) ? isRefund(known) : known.kind === other.kind;
  return isSameKind && known.amountMinor === other.amountMinor;
}

function isRefundSince(known: HistoryEntry, requested: HistoryEntry): boolean {
  return isRefund(known) && Date.parse(known.at) >= Date.parse(requested.at);
}

/**
 * Gives the others that no known entry accounts for. Each accounts for one at most, so two refunds
 * of one amount stay two, and it takes that one's reason, which shops and providers do not give.
 */
function unaccounted(
  known: HistoryEntry[],
  others: HistoryEntry[],
  accountsFor: (known: HistoryEntry, other: HistoryEntry) => boolean,
): HistoryEntry[] {
  const unused = new Set(known);
  return others.filter((other) => {
    const match = [...unused].find(
      (entry) => entry.orderId === other.orderId && accountsFor(entry, other),
    );
    if (!match) return true;
    unused.delete(match);
    match.reason ??= other.reason;
    return false;
  });
}

function newestFirst(a: HistoryEntry, b: HistoryEntry): number {
  return Date.parse(b.at) - Date.parse(a.at);
}

export function mergeHistory(sources: Sources): HistoryEntry[] {
  const { seen, imported, shadowed } = structuredClone(sources);
  const known = [...seen, ...unaccounted(seen, imported, isSameMovement)];

  const entriesOf = (arePaid: boolean): HistoryEntry[] =>
    shadowed
      .filter(({ isReportedPaid }) => isReportedPaid === arePaid)
      .map(({ entry }) => entry)
      .sort(newestFirst);
  const paid = entriesOf(true);
  const unseen = unaccounted(known, [...paid, ...entriesOf(false)], isRefundSince);
  return [...known, ...unseen.filter((entry) => paid.includes(entry))].sort(newestFirst);
}
