import { historyIn, timelineOf } from '@makegood/backtest';
import type { HistoryEntry } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import { maxHistoryEntries } from '@makegood/policy';
import { ordersOfCustomer } from '../past/imported-orders.js';
import { shadowedRequests } from '../past/recorded-requests.js';
import { entriesSeen, type HistoryScope, type RequestKey } from './live-tables.js';
import { mergeHistory } from './merge-history.js';

/** All that a decision is told of the customer's past. Hold the `customerLock`. */
export async function historyOf(
  sql: Sql,
  request: RequestKey,
  scope: HistoryScope,
): Promise<HistoryEntry[]> {
  const { customerKey, since, orderId } = scope;
  const orders = await ordersOfCustomer(sql, request.shopId, customerKey);
  const merged = mergeHistory({
    seen: await entriesSeen(sql, request, scope),
    imported: orders.map(timelineOf).flatMap(historyIn),
    shadowed: await shadowedRequests(sql, request, customerKey),
  });
  return merged
    .filter((entry) => Date.parse(entry.at) >= since.getTime() || entry.orderId === orderId)
    .slice(0, maxHistoryEntries);
}
