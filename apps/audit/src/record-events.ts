import {
  auditRecord,
  Committer,
  Messaging,
  toCloudEvent,
  type Message,
  type Transaction,
} from '@makegood/messaging';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { auditRecordOf } from './feed/audit-record.js';
import { addToFigures } from './figures-table.js';
import { addToBooks } from './finance/entries-table.js';
import { emptyChain, seal, type ChainHead } from './seal.js';
import { SendWebhooks } from './webhooks/send-webhooks.js';

/** Appends every event to its shop's hash chain, in the order of arrival. */
@Injectable()
export class RecordEvents implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly webhooks: SendWebhooks,
  ) {}

  onModuleInit(): void {
    const record = this.committer.batched<{ cause: Message }>({
      locksOf: ({ cause }) => [`chain/${cause.shopId}`],
      run: async (tx, items) => {
        const events = items.map(({ cause }) => cause);
        for (const shopId of new Set(events.map((event) => event.shopId))) {
          const shopsEvents = events.filter((event) => event.shopId === shopId);
          await this.append(tx, shopId, shopsEvents);
          await addToFigures(tx, shopId, shopsEvents);
          await addToBooks(tx, shopId, shopsEvents);
          await this.webhooks.queue(tx, shopId, shopsEvents);
        }
      },
    });
    this.messaging.onEveryEvent((cause) =>
      record({ cause }).then(() => this.webhooks.wakeFor(cause)),
    );
  }

  private async append(tx: Transaction, shopId: string, events: Message[]): Promise<void> {
    let [head = emptyChain] = await tx.query<ChainHead>(
      'SELECT position, hash FROM records WHERE shop_id = $1 ORDER BY position DESC LIMIT 1',
      [shopId],
    );
    const rows = [];
    for (const message of events) {
      const sealed = seal(head, JSON.stringify(toCloudEvent(message)));
      head = sealed;
      rows.push({ ...sealed, id: message.id, subject: message.subject });
      if (this.messaging.hasAuditTopic) tx.send(message, auditRecord(auditRecordOf(sealed)));
    }
    await tx.query(
      `INSERT INTO records (shop_id, position, id, subject, event, hash)
       SELECT $1, * FROM json_to_recordset($2)
           AS _ (position bigint, id uuid, subject text, event text, hash text)`,
      [shopId, JSON.stringify(rows)],
    );
  }
}
