import { erasedText } from '@makegood/contracts';
import type { PersonalData } from '@makegood/service';
import { orderLock } from '../ledger/ledger-store.js';
import { refundsOfCases } from '../ledger/ledger-tables.js';
import type { Refund } from '../ledger/refund.js';

function recordOf(refund: Refund): object {
  const { id, caseId, orderId, amountMinor, currency, createdAt, lines } = refund;
  const legs = refund.legs.map((leg) => ({
    paymentId: leg.paymentId,
    amountMinor: leg.amountMinor,
    status: leg.status,
    providerRefundId: leg.providerRefundId,
    settlements: leg.settlements.map(({ at, outcome, reason }) => ({ at, outcome, reason })),
  }));
  return { id, caseId, orderId, amountMinor, currency, createdAt, lines, legs };
}

/** The ledger is the financial record. Its only prose is an operator's reason for a settlement. */
export function personalData(): PersonalData {
  return {
    async locksFor(sql, { cause: { shopId }, scope }) {
      const refunds = await refundsOfCases(sql, shopId, scope.caseIds);
      return refunds.map(({ orderId }) => orderLock(shopId, orderId));
    },

    async erase(tx, { cause: { shopId }, scope }) {
      await tx.query(
        `UPDATE legs SET settlements = (
           SELECT jsonb_agg(entry || jsonb_build_object('reason', $3::text) ORDER BY place)
             FROM jsonb_array_elements(settlements) WITH ORDINALITY AS _ (entry, place))
          WHERE settlements <> '[]'
            AND refund_id IN (SELECT id FROM refunds WHERE shop_id = $1 AND case_id = ANY ($2))`,
        [shopId, scope.caseIds, erasedText],
      );
    },

    async export(sql, shopId, { caseIds }) {
      return { refunds: (await refundsOfCases(sql, shopId, caseIds)).map(recordOf) };
    },
  };
}
