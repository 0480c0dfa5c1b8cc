import {
  Committer,
  Database,
  job,
  Messaging,
  newOrigin,
  shopSubject,
  type Message,
  type Outgoing,
} from '@makegood/messaging';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Embedders } from './embedders.js';
import { passagesToEmbed, saveEmbeddings } from './passage-table.js';

const batchSize = 16;
/** Nobody waits for a batch, and a local model may take its time over one. */
const batchTimeoutMs = 60_000;
const retryMs = 30_000;

/** A shop has one such job at a time. */
export function embeddingJob(at?: string): Outgoing {
  return job('embed-passages', {}, { key: 'embed-passages', at });
}

/** Gives passages the configured model's vectors, a batch at a time, while any lacks one. */
@Injectable()
export class EmbedPassages implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly embedders: Embedders,
  ) {}

  async onModuleInit(): Promise<void> {
    this.messaging.on('embed-passages', (message) => this.embedBatch(message));
    // The model may be new, or another than at the last start.
    for (const shopId of this.embedders.byShop.keys()) {
      await this.committer.send(newOrigin(shopId, shopSubject), embeddingJob());
    }
  }

  private async embedBatch(message: Message): Promise<void> {
    const { shopId } = message;
    const embedder = this.embedders.byShop.get(shopId);
    if (!embedder) return;
    const { model } = embedder;
    const waiting = await passagesToEmbed(this.database, shopId, { model, limit: batchSize });
    if (waiting.length === 0) return;
    // Those that have failed go one by one, so that one which the model refuses blocks no other.
    const untried = waiting.filter(({ failures }) => failures === 0);
    const passages = untried.length > 0 ? untried : waiting.slice(0, 1);

    const texts = passages.map(({ heading, text }) => (heading ? `${heading}\n${text}` : text));
    const vectors = await embedder.embed(texts, { timeoutMs: batchTimeoutMs });
    await saveEmbeddings(this.database, shopId, passages, { model, vectors });
    // Not thrown, since an outage may outlast a job's attempts, and search goes on meanwhile.
    const at = vectors ? undefined : new Date(Date.now() + retryMs).toISOString();
    await this.committer.send(message, embeddingJob(at));
  }
}
