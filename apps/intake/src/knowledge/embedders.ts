import type { Shop } from '@makegood/contracts';
import { openAiClient, type OpenAiClient } from '@makegood/conversation';
import { OutboundError, recorded, type CallLog } from '@makegood/outbound';
import { LOG, Shops, type Logger } from '@makegood/service';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';

const answerSchema = z.object({
  data: z.array(z.object({ index: z.int(), embedding: z.array(z.number()).min(1).max(16_384) })),
});

/** Rounded, since Postgres calls a product that is too small for a `real` an error. */
function toUnitLength(vector: number[]): number[] {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => Math.round((value / length) * 1e6) / 1e6);
}

/** A shop's OpenAI-compatible embedding model. */
export class Embedder {
  readonly model: string;
  private client: OpenAiClient | undefined;

  constructor(
    private readonly settings: NonNullable<Shop['embeddings']>,
    private readonly apiKey: string | undefined,
    private readonly log: Logger,
  ) {
    this.model = settings.name;
  }

  /** A vector for each text, or undefined when the model is down or answers amiss. */
  async embed(
    texts: string[],
    { timeoutMs = this.settings.timeoutMs, calls }: { timeoutMs?: number; calls?: CallLog } = {},
  ): Promise<number[][] | undefined> {
    try {
      return await recorded(calls && { as: 'embed_query', in: calls }, async () => {
        const { data } = answerSchema.parse(await this.request(texts, timeoutMs));
        if (data.length !== texts.length) throw new RangeError('Not one vector for each text');
        return data
          .toSorted((one, other) => one.index - other.index)
          .map(({ embedding }) => toUnitLength(embedding));
      });
    } catch (error) {
      // Its message may repeat the key or the text.
      const { constructor, status } = error as Error & { status?: number };
      const cause = error instanceof OutboundError ? error.failure : constructor.name;
      const about = { model: this.model, cause, status };
      this.log.warn(about, 'the embedding model gave no vectors');
      return undefined;
    }
  }

  private async request(input: string[], timeoutMs: number): Promise<unknown> {
    this.client ??= await openAiClient(this.settings.url, this.apiKey);
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      return await this.client.embeddings.create(
        // The SDK would ask for base64, which not every compatible server gives.
        { model: this.model, input, encoding_format: 'float' },
        { signal },
      );
    } catch (error) {
      if (error instanceof SyntaxError) throw error;
      const { status } = error as { status?: number };
      const unanswered = signal.aborted ? 'timeout' : 'unreachable';
      throw new OutboundError('The embedding model failed', status ? 'status' : unanswered, {
        status,
      });
    }
  }
}

@Injectable()
export class Embedders {
  readonly byShop = new Map<string, Embedder>();

  constructor(shops: Shops, @Inject(LOG) log: Logger) {
    for (const { id, embeddings } of shops.all) {
      if (!embeddings) continue;
      const apiKey = embeddings.apiKey && shops.secret(embeddings.apiKey);
      this.byShop.set(id, new Embedder(embeddings, apiKey, log.child({ shopId: id })));
    }
  }
}
