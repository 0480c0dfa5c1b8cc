import { Committer, Database, event, job, Messaging, type MessageOf } from '@makegood/messaging';
import { Shops } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { embeddingJob } from './embed-passages.js';
import { extractApart } from './extraction/extract-apart.js';
import { deletePassages, insertPassages, languageOf } from './passage-table.js';
import { beginAttempt, markFailed, markIndexed, markReady } from './version-table.js';

type IndexJob = MessageOf<'index-document'>;

/** Counted before the work, so that even a file which ends the process is given up on. */
const maxAttempts = 4;
const busyRetryMs = 500;

/** Turns an upload into passages. It is ready once the policy engine would let it be pinned. */
@Injectable()
export class IndexDocuments implements OnModuleInit {
  private isBusy = false;

  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly shops: Shops,
  ) {}

  onModuleInit(): void {
    this.messaging.on('index-document', (message) => this.indexInTurn(message));
    this.messaging.on('document.registered', (registered) =>
      this.committer.commit(registered, [], (tx) =>
        markReady(tx, { shopId: registered.shopId, ...registered.data }),
      ),
    );
  }

  /** One at a time bounds the memory. The others wait as timers, where they hold no worker. */
  private async indexInTurn(message: IndexJob): Promise<void> {
    if (this.isBusy) {
      const at = new Date(Date.now() + busyRetryMs).toISOString();
      return this.committer.send(message, job('index-document', message.data, { at }));
    }
    this.isBusy = true;
    try {
      await this.index(message);
    } finally {
      this.isBusy = false;
    }
  }

  private async index(message: IndexJob): Promise<void> {
    const { shopId, data: pin } = message;
    const key = { shopId, ...pin };
    const file = await beginAttempt(this.database, key);
    if (!file) return;
    if (file.attempts > maxAttempts) {
      return this.fail(message, 'Reading the file kept breaking off. Upload it again to retry.');
    }
    const extraction = await extractApart(file);
    if ('reason' in extraction) return this.fail(message, extraction.reason);

    const { format, passages } = extraction;
    const shop = this.shops.get(shopId);
    const language = await languageOf(this.database, shop.locale);
    await insertPassages(this.database, key, language, passages);
    // Not tied to the job, which a second delivery may have put off meanwhile.
    await this.committer.transaction(async (tx) => {
      if (!(await markIndexed(tx, key, { format, language, passages: passages.length }))) return;
      tx.send(message, job('register-document', pin));
      if (shop.embeddings) tx.send(message, embeddingJob());
    });
  }

  private fail(message: IndexJob, reason: string): Promise<void> {
    const key = { shopId: message.shopId, ...message.data };
    return this.committer.transaction(async (tx) => {
      if (!(await markFailed(tx, key, reason))) return;
      await deletePassages(tx, key);
      tx.send(message, event('document.failed', message.data));
    });
  }
}
