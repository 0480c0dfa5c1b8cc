// An erasure's way through the services.
import {
  serviceNames,
  type Erasure,
  type ErasureOrder,
  type ServiceName,
} from '@makegood/contracts';
import {
  event,
  job,
  type Cause,
  type MessageOf,
  type Sql,
  type Transaction,
} from '@makegood/messaging';

/**
 * Intake is first, since it could otherwise send the text on to a service that has confirmed.
 * It is also last, for a reviewer's question that was on its way to it meanwhile.
 */
const stages: ServiceName[][] = [
  ['intake'],
  serviceNames.filter((service) => service !== 'intake'),
  ['intake'],
];

const selectErasures = `
  SELECT position, id, cause, cases, requested_at AS "requestedAt", waiting_for AS "waitingFor",
         finished_at AS "finishedAt"
    FROM erasures WHERE shop_id = $1`;

async function enterStage(
  tx: Transaction,
  cause: Cause,
  order: ErasureOrder,
  stage: number,
): Promise<void> {
  const { erasureId } = order;
  const services = stages[stage];
  if (services) {
    const query = 'UPDATE erasures SET stage = $2, waiting_for = $3 WHERE id = $1';
    await tx.query(query, [erasureId, stage, services]);
    tx.send(cause, ...services.map((service) => job(`erase-in-${service}`, order)));
  } else {
    await tx.query('UPDATE erasures SET scope = NULL, finished_at = now() WHERE id = $1', [
      erasureId,
    ]);
    tx.send(cause, event('erasure.finished', { erasureId }));
  }
}

export async function beginErasure(
  tx: Transaction,
  origin: Cause,
  cause: Erasure['cause'],
  { erasureId, scope }: ErasureOrder,
): Promise<void> {
  const cases = scope.caseIds.length;
  await tx.query(
    `INSERT INTO erasures (id, shop_id, cause, cases, scope, stage, waiting_for)
     VALUES ($1, $2, $3, $4, $5, 0, '{}')`,
    [erasureId, origin.shopId, cause, cases, JSON.stringify(scope)],
  );
  tx.send(origin, event('erasure.requested', { erasureId, cause, cases }));
  await enterStage(tx, origin, { erasureId, scope }, 0);
}

export async function noteConfirmation(
  tx: Transaction,
  confirmed: MessageOf<'erasure.confirmed'>,
): Promise<void> {
  const { shopId, source, data } = confirmed;
  const [row] = await tx.query<Pick<ErasureOrder, 'scope'> & { stage: number; isLast: boolean }>(
    `UPDATE erasures SET waiting_for = array_remove(waiting_for, $3)
      WHERE shop_id = $1 AND id = $2 AND $3 = ANY (waiting_for)
     RETURNING scope, stage, waiting_for = '{}' AS "isLast"`,
    [shopId, data.erasureId, source],
  );
  if (row?.isLast) await enterStage(tx, confirmed, { ...data, scope: row.scope }, row.stage + 1);
}

export async function findErasure(
  sql: Sql,
  shopId: string,
  id: string,
): Promise<Erasure | undefined> {
  return (await sql.query<Erasure>(`${selectErasures} AND id = $2`, [shopId, id]))[0];
}

/** Oldest first, and one row more than the limit. */
export function unfinishedErasures(
  sql: Sql,
  shopId: string,
  { after, limit }: { after: number; limit: number },
): Promise<(Erasure & { position: number })[]> {
  return sql.query(
    `${selectErasures} AND finished_at IS NULL AND position > $2 ORDER BY position LIMIT $3`,
    [shopId, after, limit + 1],
  );
}
