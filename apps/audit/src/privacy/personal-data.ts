import type { PersonalData } from '@makegood/service';

/** The trail holds no prose, so nothing of it is erased. An event's data can name the shop's staff. */
export function personalData(): PersonalData {
  return {
    async export(sql, shopId, { caseIds }) {
      const rows = await sql.query<{ caseId: string; event: string }>(
        `SELECT subject AS "caseId", event FROM records
          WHERE shop_id = $1 AND subject = ANY ($2) ORDER BY position`,
        [shopId, caseIds],
      );
      const events = rows.map(({ caseId, event }) => {
        const { type, time } = JSON.parse(event) as { type: string; time: string };
        return { caseId, type, time };
      });
      return { events };
    },
  };
}
