import { importedCasesOf, recordedCaseOf, type PastCase } from '@makegood/backtest';
import type { ReportScope, Shop } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import { pathIdSchema } from '@makegood/service';
import { ordersAroundTicket, ordersByCustomer, spanOfRefunds } from './imported-orders.js';
import { findRecordedCase, recordedCases } from './recorded-requests.js';

function isWithin({ from, to, source }: ReportScope): (past: PastCase) => boolean {
  const fromMs = from ? Date.parse(from) : -Infinity;
  const toMs = to ? Date.parse(to) : Infinity;
  return (past) => {
    const requestedMs = Date.parse(past.requestedAt);
    return (!source || past.source === source) && requestedMs >= fromMs && requestedMs < toMs;
  };
}

/** A page at a time, so that any number of cases fits in memory and live requests get their turn. */
export async function* pastCases(
  sql: Sql,
  shop: Shop,
  scope: ReportScope,
): AsyncGenerator<PastCase[]> {
  const { silenceDays } = shop.goLive;
  const isInScope = isWithin(scope);
  if (scope.source !== 'imported') {
    for await (const page of recordedCases(sql, shop.id)) {
      yield page.map((recorded) => recordedCaseOf(recorded, silenceDays)).filter(isInScope);
    }
  }
  if (scope.source === 'live' || scope.source === 'shadow') return;

  const watch = { refundsSpan: await spanOfRefunds(sql, shop.id), silenceDays };
  for await (const customers of ordersByCustomer(sql, shop.id)) {
    yield customers.flatMap((orders) => importedCasesOf(orders, watch)).filter(isInScope);
  }
}

/** By a case's id or a ticket's. */
export async function findPastCase(
  sql: Sql,
  shop: Shop,
  id: string,
): Promise<PastCase | undefined> {
  const { silenceDays } = shop.goLive;
  const caseId = pathIdSchema.safeParse(id).data ?? null;
  const recorded = await findRecordedCase(sql, shop.id, { caseId, ticketId: id });
  if (recorded) return recordedCaseOf(recorded, silenceDays);

  const orders = await ordersAroundTicket(sql, shop.id, id);
  return importedCasesOf(orders, { refundsSpan: null, silenceDays }).find(
    ({ ticketId }) => ticketId === id,
  );
}
