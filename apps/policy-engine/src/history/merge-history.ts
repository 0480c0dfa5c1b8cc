// One refund may be known from Makegood's own record, from an import and from a reported outcome.
import type { HistoryEntry } from '@makegood/contracts';

export interface Sources {
  seen: HistoryEntry[];
  imported: HistoryEntry[];
  /** Dated at the request, and their amount may be only the proposed one. */
  reported: HistoryEntry[];
}

function isRefund({ kind }: HistoryEntry): boolean {
  return kind === 'request' || kind === 'outside_refund';
}

function isSameMovement(known: HistoryEntry, other: HistoryEntry): boolean {
  const isSameKind = isRefund(other) ? isRefund(known) : known.kind === other.kind;
  return isSameKind && known.amountMinor === other.amountMinor;
}

function isRefundSince(known: HistoryEntry, reported: HistoryEntry): boolean {
  return isRefund(known) && Date.parse(known.at) >= Date.parse(reported.at);
}

/** Each known entry accounts for one other at most, so two refunds of one amount stay two. */
function adding(
  known: HistoryEntry[],
  others: HistoryEntry[],
  accountsFor: (known: HistoryEntry, other: HistoryEntry) => boolean,
): HistoryEntry[] {
  const unused = [...known];
  const fresh = others.filter((other) => {
    const index = unused.findIndex(
      (entry) => entry.orderId === other.orderId && accountsFor(entry, other),
    );
    if (index !== -1) unused.splice(index, 1);
    return index === -1;
  });
  return [...known, ...fresh];
}

/** Newest first. */
export function mergeHistory({ seen, imported, reported }: Sources): HistoryEntry[] {
  return adding(adding(seen, imported, isSameMovement), reported, isRefundSince).sort(
    (a, b) => Date.parse(b.at) - Date.parse(a.at),
  );
}
