import type { AuditSearch, FoundRecord, Page, TrailRecord } from '@makegood/contracts';
import { cloudEventType, fromCloudEvent, pageOf, type Sql } from '@makegood/messaging';
import { positionOf, Refusal } from '@makegood/service';

type Row = Pick<TrailRecord, 'position' | 'hash' | 'event'>;

function foundOf({ position, hash, event }: Row): FoundRecord {
  try {
    const message = fromCloudEvent(JSON.parse(event));
    const { id, subject, source, sequence, time, actor, requestId, data } = message;
    const type = cloudEventType(message.name);
    return { position, hash, id, subject, type, source, sequence, time, actor, requestId, data };
  } catch {
    throw new Refusal(409, `Record ${position} holds no event; run makegood audit verify.`);
  }
}

/** Each with a `?` where its value goes. `$1` is the shop. */
function conditionsOf(search: AuditSearch): [condition: string, value: unknown][] {
  const ofSubjects = (subjects: string): string =>
    `position = ANY (ARRAY (SELECT position FROM records WHERE shop_id = $1 AND subject = ${subjects}))`;
  const ofOrder = 'SELECT subject FROM order_subjects WHERE shop_id = $1 AND order_id = ?';
  const cursorTime = 'SELECT time FROM record_keys WHERE shop_id = $1 AND position = ?';
  const conditions: [string, unknown][] = [
    [ofSubjects('?'), search.caseId],
    [ofSubjects(`ANY (ARRAY (${ofOrder}))`), search.orderId],
    ['name = ?', search.type?.replace(/^makegood\.(.+)\.v1$/, '$1')],
    ['actor_id = ?', search.actorId],
    ['actor_kind = ?', search.actorKind],
    ['request_id = ?', search.requestId],
    ['time >= ?', search.from],
    ['time < ?', search.to],
    [`(time, position) < ((${cursorTime}), ?)`, search.cursor && positionOf(search)],
  ];
  return conditions.filter(([, value]) => value !== undefined);
}

/** Newest first, by when the events happened. */
export async function searchTrail(
  sql: Sql,
  shopId: string,
  search: AuditSearch,
): Promise<Page<FoundRecord>> {
  const conditions = conditionsOf(search);
  const where = conditions.map(
    ([text], index) => `AND ${text.replaceAll('?', () => `$${index + 3}`)}`,
  );
  const rows = await sql.query<Row>(
    `WITH found AS (
       SELECT time, position FROM record_keys WHERE shop_id = $1 ${where.join(' ')}
        ORDER BY time DESC, position DESC LIMIT $2
     )
     SELECT position, hash, event FROM found JOIN records USING (position) WHERE shop_id = $1
      ORDER BY time DESC, position DESC`,
    [shopId, search.limit + 1, ...conditions.map(([, value]) => value)],
  );
  return pageOf(rows.map(foundOf), search, ({ position }) => String(position));
}
