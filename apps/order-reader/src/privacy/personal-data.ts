import { erasedText, type EnvironmentOf } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import type { MatchedRequest } from '@makegood/order-facts';
import type { PersonalData, Shops } from '@makegood/service';
import { hashRequester } from './hashed-requester.js';

const ofTheCases = 'WHERE shop_id = $1 AND case_id = ANY ($2)';

function requestsOf(sql: Sql, shopId: string, caseIds: string[]): Promise<MatchedRequest[]> {
  return sql.query(
    `SELECT shop_id AS "shopId", case_id AS "caseId", request, lines, items
       FROM requests ${ofTheCases} ORDER BY case_id, revision`,
    [shopId, caseIds],
  );
}

/** A line's name goes too, since an engraving or a dedication is often part of it. */
function withoutProse(matched: MatchedRequest, hashKey: string): MatchedRequest {
  const { shopId, request, lines } = matched;
  const requester = hashRequester(request.requester, { hashKey, shopId });
  return {
    ...matched,
    request: { ...request, requester, mentions: [] },
    lines: lines.map((line) => ({ ...line, name: erasedText })),
  };
}

export function personalData(_: Shops, environment: EnvironmentOf<'order-reader'>): PersonalData {
  return {
    async erase(tx, { cause: { shopId }, scope }) {
      const erased = (await requestsOf(tx, shopId, scope.caseIds)).map((matched) =>
        withoutProse(matched, environment.MAKEGOOD_CUSTOMER_HASH_KEY),
      );
      await tx.query(
        `UPDATE requests SET request = erased.request, lines = erased.lines
           FROM jsonb_to_recordset($2) AS erased ("caseId" uuid, request jsonb, lines jsonb)
          WHERE shop_id = $1 AND case_id = "caseId"
            AND revision = (erased.request->'revision')::integer`,
        [shopId, JSON.stringify(erased)],
      );
    },

    async export(sql, shopId, { caseIds }) {
      const requests = await requestsOf(sql, shopId, caseIds);
      return {
        requests: requests.map(({ caseId, request, lines, items }) => {
          const { filedBy: _staff, ...own } = request;
          return { caseId, ...own, lines, items };
        }),
        replacements: await sql.query(
          `SELECT case_id AS "caseId", order_id AS "orderId", items, opened_at AS "openedAt"
             FROM replacements ${ofTheCases} ORDER BY opened_at`,
          [shopId, caseIds],
        ),
      };
    },
  };
}
