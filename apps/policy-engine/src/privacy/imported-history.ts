import type { HistoryCounts } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';

/** Also those placed as a guest, under an address that one of the person's own orders has. */
export async function importedOrdersOf(
  sql: Sql,
  shopId: string,
  customerKeys: string[],
): Promise<string[]> {
  if (customerKeys.length === 0) return [];
  const rows = await sql.query<{ id: string }>(
    `SELECT order_id AS id FROM past_orders WHERE shop_id = $1 AND customer_key = ANY ($2::text[] || ARRAY(
       SELECT customer_key FROM past_orders WHERE shop_id = $1 AND account_key = ANY ($2)))`,
    [shopId, customerKeys],
  );
  return rows.map(({ id }) => id);
}

/** With their tickets, refunds and outcomes. The outcome of one of the stack's own cases stays. */
export async function deleteImportedOrders(
  sql: Sql,
  shopId: string,
  orderIds: string[],
): Promise<HistoryCounts> {
  const ofTheOrders = 'WHERE shop_id = $1 AND order_id = ANY ($2)';
  const [counts] = await sql.query<HistoryCounts>(
    `WITH orders AS (DELETE FROM past_orders ${ofTheOrders} RETURNING true),
          refunds AS (DELETE FROM past_refunds ${ofTheOrders} RETURNING true),
          tickets AS (DELETE FROM past_tickets ${ofTheOrders} RETURNING ticket_id),
          answers AS (
            DELETE FROM outcomes WHERE shop_id = $1 AND ticket_id IN (SELECT ticket_id FROM tickets)
               AND NOT EXISTS (SELECT FROM recorded_requests
                                WHERE shop_id = $1 AND ticket_id = outcomes.ticket_id)
            RETURNING true)
     SELECT (SELECT count(*) FROM orders) AS orders, (SELECT count(*) FROM tickets) AS tickets,
            (SELECT count(*) FROM refunds) AS refunds, (SELECT count(*) FROM answers) AS outcomes`,
    [shopId, orderIds],
  );
  if (!counts) throw new Error('An aggregate gave no row');
  return counts;
}
