import { toCloudEvent, type Sql } from '@makegood/messaging';
import { addToFigures } from '../src/figures-table.js';
import type { CaseEvent } from '../src/finance/approved.js';
import { addToBooks } from '../src/finance/entries-table.js';

let position = 0;

export async function append(database: Sql, events: CaseEvent[]): Promise<void> {
  const rows = events.map((event) => ({
    ...{ shop_id: event.shopId, position: ++position, id: event.id, subject: event.subject },
    event: JSON.stringify(toCloudEvent(event)),
  }));
  await database.query(
    `INSERT INTO records (shop_id, position, id, subject, event, hash)
     SELECT *, '' FROM json_to_recordset($1)
         AS _ (shop_id text, position bigint, id uuid, subject text, event text)`,
    [JSON.stringify(rows)],
  );
}

/** As audit does it, without the hashes. */
export async function record(database: Sql, events: CaseEvent[]): Promise<void> {
  await append(database, events);
  await addToFigures(database, events[0]!.shopId, events);
  await addToBooks(database, events[0]!.shopId, events);
}
