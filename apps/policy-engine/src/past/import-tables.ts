import type {
  HistoryBatch,
  HistoryCounts,
  HistorySummary,
  ImportProgress,
  OrderFacts,
  Outcome,
} from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';

export interface KeyedOrder {
  facts: OrderFacts;
  customerKey: string;
  /** Stands for the customer id, by which the person can be erased. */
  accountKey: string | null;
}

type Row = Record<string, unknown>;

/** Of rows with one key, the last counts. A row that is as it was is not written again. */
async function replaceRows(
  sql: Sql,
  shopId: string,
  { table, key, values }: { table: string; key: string[]; values: string[] },
  rows: Row[],
): Promise<void> {
  if (rows.length === 0) return;
  const lastByKey = new Map(
    rows.map((row) => [JSON.stringify(key.map((column) => row[column])), row]),
  );
  const columns = [...key, ...values].join(', ');
  const valuesOf = (source: string): string =>
    values.map((column) => `${source}.${column}::text`).join(', ');
  // In the order of the key, so that two imports at once cannot deadlock.
  await sql.query(
    `INSERT INTO ${table} AS known (shop_id, ${columns})
     SELECT $1, ${columns} FROM json_populate_recordset(NULL::${table}, $2) ORDER BY ${key.join(', ')}
         ON CONFLICT (shop_id, ${key.join(', ')}) DO UPDATE
        SET ${values.map((column) => `${column} = excluded.${column}`).join(', ')}
      WHERE ROW(${valuesOf('known')}) IS DISTINCT FROM ROW(${valuesOf('excluded')})`,
    [shopId, JSON.stringify([...lastByKey.values()])],
  );
}

export function saveOutcomes(sql: Sql, shopId: string, outcomes: Outcome[]): Promise<void> {
  return replaceRows(
    sql,
    shopId,
    { table: 'outcomes', key: ['ticket_id'], values: ['outcome'] },
    outcomes.map((outcome) => ({ ticket_id: outcome.ticketId, outcome })),
  );
}

export async function saveBatch(
  sql: Sql,
  shopId: string,
  {
    orders,
    tickets,
    refunds,
    outcomes,
    progress,
  }: Omit<HistoryBatch, 'orders'> & { orders: KeyedOrder[] },
): Promise<void> {
  await replaceRows(
    sql,
    shopId,
    { table: 'past_orders', key: ['order_id'], values: ['customer_key', 'account_key', 'facts'] },
    orders.map(({ facts, customerKey, accountKey }) => ({
      order_id: facts.id,
      customer_key: customerKey,
      account_key: accountKey,
      facts,
    })),
  );
  await replaceRows(
    sql,
    shopId,
    { table: 'past_tickets', key: ['ticket_id'], values: ['order_id', 'ticket'] },
    tickets.map((ticket) => ({ ticket_id: ticket.ticketId, order_id: ticket.orderId, ticket })),
  );
  await replaceRows(
    sql,
    shopId,
    { table: 'past_refunds', key: ['order_id', 'id'], values: ['made_at', 'refund'] },
    refunds.map((refund) => ({
      order_id: refund.orderId,
      id: refund.id,
      made_at: refund.kind === 'refund' ? refund.at : null,
      refund,
    })),
  );
  await saveOutcomes(sql, shopId, outcomes);
  await replaceRows(
    sql,
    shopId,
    { table: 'imports', key: ['id'], values: ['records', 'finished'] },
    progress ? [progress] : [],
  );
}

/** Without it, a backtest right after an import would be planned for empty tables. */
export async function refreshStatistics(sql: Sql): Promise<void> {
  await sql.query(`ANALYZE (SKIP_LOCKED)
    past_orders (order_id, shop_id, customer_key), past_tickets (ticket_id, shop_id, order_id),
    past_refunds (order_id, shop_id), outcomes (ticket_id, shop_id)`);
}

export async function progressOf(sql: Sql, shopId: string, id: string): Promise<ImportProgress> {
  const [progress] = await sql.query<ImportProgress>(
    'SELECT records, finished FROM imports WHERE shop_id = $1 AND id = $2',
    [shopId, id],
  );
  return progress ?? { records: 0, finished: false };
}

function noneIn(table: string, id: string): string {
  return `NOT EXISTS (SELECT FROM ${table} WHERE shop_id = $1 AND ${id} = own.${id})`;
}

function unmatched(table: string, shownId: string, condition: string): string {
  return `(WITH found AS (SELECT ${shownId} AS id FROM ${table} own WHERE shop_id = $1 AND ${condition})
           SELECT json_build_object('count', (SELECT count(*) FROM found),
                    'examples', ARRAY(SELECT DISTINCT id FROM found ORDER BY id LIMIT 5)))`;
}

export async function summariseHistory(sql: Sql, shopId: string): Promise<HistorySummary> {
  const noOrder = noneIn('past_orders', 'order_id');
  const noTicket = `${noneIn('past_tickets', 'ticket_id')} AND ${noneIn('recorded_requests', 'ticket_id')}`;
  const [summary] = await sql.query<HistorySummary>(
    `SELECT (SELECT count(*) FROM past_orders WHERE shop_id = $1) AS orders,
            (SELECT count(*) FROM past_tickets WHERE shop_id = $1) AS tickets,
            (SELECT count(*) FROM past_refunds WHERE shop_id = $1) AS refunds,
            (SELECT count(*) FROM outcomes WHERE shop_id = $1) AS outcomes,
            ${unmatched('past_tickets', 'ticket_id', noOrder)} AS "ticketsWithoutOrder",
            ${unmatched('past_refunds', 'order_id', noOrder)} AS "refundsWithoutOrder",
            ${unmatched('outcomes', 'ticket_id', noTicket)} AS "outcomesWithoutTicket"`,
    [shopId],
  );
  if (!summary) throw new Error('An aggregate gave no row');
  return summary;
}

/** The outcomes of the stack's own cases stay, since they may have come by API and be in no file. */
export async function clearHistory(sql: Sql, shopId: string): Promise<HistoryCounts> {
  const remove = async (table: string, condition = 'true'): Promise<number> => {
    const [removed] = await sql.query<{ count: number }>(
      `WITH removed AS (DELETE FROM ${table} own WHERE shop_id = $1 AND ${condition} RETURNING true)
       SELECT count(*) FROM removed`,
      [shopId],
    );
    return removed?.count ?? 0;
  };
  const counts = {
    orders: await remove('past_orders'),
    tickets: await remove('past_tickets'),
    refunds: await remove('past_refunds'),
    outcomes: await remove('outcomes', noneIn('recorded_requests', 'ticket_id')),
  };
  await remove('imports');
  return counts;
}
