import { erasedText, type PersonData } from '@makegood/contracts';
import { applySteps, caseLock, originOf } from '@makegood/messaging';
import { asErased, newCase, type ApprovalCase, type StoredReview } from '@makegood/proposal';
import type { PersonalData } from '@makegood/service';
import { caseTable } from '../case-table.js';

function reviewsOf({ gates, exception }: ApprovalCase): StoredReview[] {
  return [...gates.flatMap(({ reviews }) => reviews), ...(exception ? [exception.review] : [])];
}

function recordsOf(cases: ApprovalCase[]): PersonData {
  return {
    decisions: cases.flatMap(({ id: caseId, proposal }) => {
      if (!proposal) return [];
      const { requestedAt, facts, claims, decision, policyVersion } = proposal.judgement;
      return { caseId, requestedAt, facts, claims, decision, policyVersion };
    }),
    reviews: cases.flatMap((state) =>
      reviewsOf(state).map(({ at, decision, amountMinor, reason, question }) => ({
        caseId: state.id,
        at,
        decision,
        amountMinor,
        reason,
        question,
      })),
    ),
  };
}

export function personalData(): PersonalData {
  return {
    locksFor: (_, { cause: { shopId }, scope }) =>
      scope.caseIds.map((subject) => caseLock({ shopId, subject })),

    async erase(tx, { cause, scope: { caseIds } }) {
      const { shopId } = cause;
      await applySteps(
        tx,
        caseTable,
        caseIds.map((subject) => ({
          cause: { ...originOf(cause), subject },
          // Its decision may still be on its way here.
          decide: (state = newCase(shopId, subject)) => ({ state: asErased(state), send: [] }),
        })),
      );
      await tx.query(
        `UPDATE spot_checks SET answer = answer || jsonb_build_object('reason', $3::text)
          WHERE shop_id = $1 AND case_id = ANY ($2) AND answer IS NOT NULL`,
        [shopId, caseIds, erasedText],
      );
    },

    async export(sql, shopId, { caseIds }) {
      const cases = await caseTable.load(sql, caseIds);
      return {
        ...recordsOf(cases.filter((state) => state.shopId === shopId)),
        spotChecks: await sql.query(
          `SELECT case_id AS "caseId", status, answered_at AS "answeredAt", answer->>'reason' AS reason
             FROM spot_checks WHERE shop_id = $1 AND case_id = ANY ($2) ORDER BY position`,
          [shopId, caseIds],
        ),
      };
    },
  };
}
