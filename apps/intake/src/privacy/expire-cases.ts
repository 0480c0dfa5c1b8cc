import { randomUUID } from 'node:crypto';
import { caseLock, Messaging, type Message, type Sql, type Transaction } from '@makegood/messaging';
import { casesErasedAtOnce, eraseIn, keepSweeping, Shops } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { beginErasure } from './erasure-table.js';
import { personalData } from './personal-data.js';

/** Nothing is under way or owed, and nothing has happened since $2. An escalated case may never move again. */
const hasRested = `
  state IN ('refunded', 'denied', 'answered', 'shadowed', 'escalated')
  AND (record->>'updatedAt')::timestamptz < $2 AND record->'unread' = '[]'
  AND coalesce(record->'request'->>'stage', 'closed') IN ('closed', 'gathering')
  AND NOT record->'escalations' ?| ARRAY['refund_failed', 'refund_unresolved', 'cannot_pay']
  AND NOT record @? '$.refunds[*] ? (@.status == "pending" || @.status == "in_doubt")'`;

async function idsFrom(sql: Sql, query: string, parameters: unknown[]): Promise<string[]> {
  return (await sql.query<{ id: string }>(query, parameters)).map(({ id }) => id);
}

/** Locked and judged again, since a customer may write at this very moment. */
async function lockRestedCases(tx: Transaction, shopId: string, before: Date): Promise<string[]> {
  const candidates = await idsFrom(
    tx,
    `SELECT id FROM cases WHERE ${hasRested} AND id IN (
       SELECT case_id FROM messages WHERE shop_id = $1 AND NOT is_erased AND received_at < $2)
      LIMIT $3`,
    [shopId, before, casesErasedAtOnce],
  );
  await tx.lock(candidates.map((subject) => caseLock({ shopId, subject })));
  return idsFrom(tx, `SELECT id FROM cases WHERE id = ANY ($1) AND ${hasRested}`, [
    candidates,
    before,
  ]);
}

/** Those that were opened and never written in. The others go with their cases. */
function unusedChats(sql: Sql, shopId: string, before: Date): Promise<string[]> {
  return idsFrom(
    sql,
    `SELECT id FROM chats WHERE shop_id = $1 AND created_at < $2
        AND NOT EXISTS (SELECT FROM chat_tokens WHERE chat_id = chats.id AND expires_at > now())
        AND NOT EXISTS (SELECT FROM cases WHERE search_keys @> ARRAY['chat-' || chats.id])
      LIMIT $3`,
    [shopId, before, casesErasedAtOnce],
  );
}

/** Erases the cases that have rested for longer than the shop's `retention.caseDays`. */
@Injectable()
export class ExpireCases implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly shops: Shops,
  ) {}

  onModuleInit(): Promise<void> {
    return keepSweeping(this.messaging, this.shops, {
      name: 'expire-cases',
      period: 'caseDays',
      expire: (tx, cause, before) => this.expire(tx, cause, before),
    });
  }

  private async expire(tx: Transaction, cause: Message, before: Date): Promise<boolean> {
    const chatIds = await unusedChats(tx, cause.shopId, before);
    const caseIds = await lockRestedCases(tx, cause.shopId, before);
    if (caseIds.length + chatIds.length === 0) return false;

    const scope = { caseIds, chatIds, messageIds: [], customerKeys: [] };
    const order = { erasureId: randomUUID(), scope };
    await eraseIn(tx, personalData(this.shops), { cause, ...order });
    await beginErasure(tx, cause, 'retention', order);
    return true;
  }
}
