import type { PersonalData } from '@makegood/service';
import { deleteImportedOrders, importedOrdersOf } from './imported-history.js';

/**
 * What was imported is a copy of the shop's records, and goes. The stack's own history holds only
 * what the trail does, and stays, so that asking to be erased resets no limit on refunds.
 */
export function personalData(): PersonalData {
  return {
    async erase(tx, { cause: { shopId }, scope }) {
      const orderIds = await importedOrdersOf(tx, shopId, scope.customerKeys);
      await deleteImportedOrders(tx, shopId, orderIds);
    },

    async export(sql, shopId, { caseIds, customerKeys }) {
      const records = async (query: string, ...lists: string[][]): Promise<unknown[]> =>
        (await sql.query<{ record: unknown }>(query, [shopId, ...lists])).map((row) => row.record);
      const orderIds = await importedOrdersOf(sql, shopId, customerKeys);
      const imported = (column: string, table: string): Promise<unknown[]> =>
        records(
          `SELECT ${column} AS record FROM ${table}
            WHERE shop_id = $1 AND order_id = ANY ($2) ORDER BY order_id`,
          orderIds,
        );
      return {
        importedOrders: await imported('facts', 'past_orders'),
        importedTickets: await imported('ticket', 'past_tickets'),
        importedRefunds: await imported('refund', 'past_refunds'),
        outcomes: await records(
          `SELECT outcome AS record FROM outcomes WHERE shop_id = $1 AND ticket_id IN (
             SELECT ticket_id FROM past_tickets WHERE shop_id = $1 AND order_id = ANY ($2) UNION
             SELECT ticket_id FROM recorded_requests WHERE shop_id = $1 AND case_id = ANY ($3))`,
          orderIds,
          caseIds,
        ),
        refundHistory: await records(
          `SELECT entry AS record FROM request_history
            WHERE shop_id = $1 AND entry IS NOT NULL AND (customer_key = ANY ($2) OR case_id = ANY ($3))
            UNION ALL
           SELECT jsonb_array_elements(entries) FROM outside_history
            WHERE shop_id = $1 AND customer_key = ANY ($2)`,
          customerKeys,
          caseIds,
        ),
      };
    },
  };
}
