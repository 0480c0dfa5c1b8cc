import type { Suite } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';

export type StoredSuite = Pick<Suite, 'files' | 'scenarios' | 'uploaded'>;

export async function findSuite(sql: Sql, shopId: string): Promise<StoredSuite | undefined> {
  const query = 'SELECT files, scenarios, uploaded FROM suites WHERE shop_id = $1';
  return (await sql.query<StoredSuite>(query, [shopId]))[0];
}

export async function saveSuite(sql: Sql, shopId: string, suite: StoredSuite): Promise<void> {
  await sql.query(
    `INSERT INTO suites VALUES ($1, $2, $3, $4)
         ON CONFLICT (shop_id) DO UPDATE
        SET files = excluded.files, scenarios = excluded.scenarios, uploaded = excluded.uploaded`,
    [shopId, JSON.stringify(suite.files), suite.scenarios, JSON.stringify(suite.uploaded)],
  );
}
