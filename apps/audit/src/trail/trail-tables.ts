import type { ChainHead, Checkpoint, TrailRecord } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import { emptyChain } from '@makegood/trail';

const recordsAtOnce = 500;
const checkpointColumns =
  'shop_id AS "shopId", position, hash, time, public_key AS "publicKey", signature';

/** The last record, or the last before a position. */
export async function headOf(
  sql: Sql,
  shopId: string,
  before = Number.MAX_SAFE_INTEGER,
): Promise<ChainHead> {
  const [head = emptyChain] = await sql.query<ChainHead>(
    `SELECT position, hash FROM records WHERE shop_id = $1 AND position < $2
      ORDER BY position DESC LIMIT 1`,
    [shopId, before],
  );
  return head;
}

/** The last checkpoint, or the last before a position. */
export async function latestCheckpoint(
  sql: Sql,
  shopId: string,
  before = Number.MAX_SAFE_INTEGER,
): Promise<Checkpoint | undefined> {
  const [latest] = await sql.query<Checkpoint>(
    `SELECT ${checkpointColumns} FROM checkpoints WHERE shop_id = $1 AND position < $2
      ORDER BY position DESC LIMIT 1`,
    [shopId, before],
  );
  return latest;
}

/** The first checkpoint at or after a position. */
export async function checkpointCovering(
  sql: Sql,
  shopId: string,
  position: number,
): Promise<Checkpoint | undefined> {
  const [covering] = await sql.query<Checkpoint>(
    `SELECT ${checkpointColumns} FROM checkpoints WHERE shop_id = $1 AND position >= $2
      ORDER BY position LIMIT 1`,
    [shopId, position],
  );
  return covering;
}

/** A record keeps its first checkpoint, whichever replica made it. */
export async function storeCheckpoint(sql: Sql, checkpoint: Checkpoint): Promise<void> {
  const { shopId, position, hash, time, publicKey, signature } = checkpoint;
  await sql.query(
    `INSERT INTO checkpoints (shop_id, position, hash, time, public_key, signature)
     VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
    [shopId, position, hash, time, publicKey, signature],
  );
}

export type Entry = TrailRecord | { checkpoint: Checkpoint };

function positionOf(entry: Entry): number {
  return 'checkpoint' in entry ? entry.checkpoint.position : entry.position;
}

/**
 * A stretch of the chain as it is stored, a page at a time, with each checkpoint after its record.
 * Records commit in the order of their positions, so the pages need no common snapshot.
 */
export async function* stretchOf(
  sql: Sql,
  shopId: string,
  after: number,
  through: number,
): AsyncGenerator<Entry[]> {
  for (let read = after; read < through;) {
    const records = await sql.query<TrailRecord>(
      `SELECT position, id, subject, hash, event FROM records
        WHERE shop_id = $1 AND position > $2 AND position <= $3 ORDER BY position LIMIT $4`,
      [shopId, read, through, recordsAtOnce],
    );
    const pageEnd = records[recordsAtOnce - 1]?.position ?? through;
    const checkpoints = await sql.query<Checkpoint>(
      `SELECT ${checkpointColumns} FROM checkpoints
        WHERE shop_id = $1 AND position > $2 AND position <= $3`,
      [shopId, read, pageEnd],
    );
    const entries = [...records, ...checkpoints.map((checkpoint) => ({ checkpoint }))];
    yield entries.sort((one, other) => positionOf(one) - positionOf(other));
    read = pageEnd;
  }
}
