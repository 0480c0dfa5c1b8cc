import { Committer } from '@makegood/messaging';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { chainLock } from '../trail/append.js';
import { bookCases } from './entries-table.js';

const casesAtOnce = 200;

/** Books the cases that a migration has listed in `unbooked_cases`, before audit answers anyone. */
@Injectable()
export class BookBacklog implements OnModuleInit {
  constructor(private readonly committer: Committer) {}

  async onModuleInit(): Promise<void> {
    while (await this.bookSome());
  }

  /** False once none is left. */
  private bookSome(): Promise<boolean> {
    return this.committer.transaction(async (tx) => {
      const [next] = await tx.query<{ shopId: string }>(
        'SELECT shop_id AS "shopId" FROM unbooked_cases LIMIT 1',
      );
      if (!next) return false;
      await tx.lock([chainLock(next.shopId)]);
      const taken = await tx.query<{ caseId: string }>(
        `DELETE FROM unbooked_cases
          WHERE shop_id = $1
            AND case_id IN (SELECT case_id FROM unbooked_cases WHERE shop_id = $1 LIMIT $2)
         RETURNING case_id AS "caseId"`,
        [next.shopId, casesAtOnce],
      );
      const caseIds = taken.map(({ caseId }) => caseId);
      await bookCases(tx, next.shopId, caseIds);
      return true;
    });
  }
}
