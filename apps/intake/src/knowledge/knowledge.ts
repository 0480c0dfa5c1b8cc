import type { DocumentAudience, KnowledgePin, Passage } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import type { CallLog } from '@makegood/outbound';
import { Injectable } from '@nestjs/common';
import { Embedders } from './embedders.js';
import { fuse, rankByMeaning, rankByWords, type Hit, type Scope } from './ranking.js';

export interface Found {
  /** Best first. */
  hits: Hit[];
  usedEmbeddings: boolean;
}

/** With `calls`, the search is for a case, whose trail gets the call to the embedding model. */
export type Search = Scope & { calls?: CallLog };

const maxQueryLength = 2000;

/** Searches the versions that it is given, and no others. */
@Injectable()
export class Knowledge {
  constructor(
    private readonly database: Database,
    private readonly embedders: Embedders,
  ) {}

  /** Best first. `staff` sees both audiences. */
  async search(
    shopId: string,
    pins: KnowledgePin[],
    query: string,
    { audience, limit, calls }: { audience: DocumentAudience; limit: number; calls?: CallLog },
  ): Promise<Passage[]> {
    const { hits } = await this.find({ shopId, pins, audience, calls }, query);
    return hits.slice(0, limit).map(({ passage }) => passage);
  }

  /** `subject` is those words of the query by which a hit's coverage is measured. */
  async find(scope: Search, text: string, subject = text): Promise<Found> {
    const query = text.slice(0, maxQueryLength).trim();
    if (scope.pins.length === 0 || query === '') return { hits: [], usedEmbeddings: false };
    const [byWords, byMeaning] = await Promise.all([
      rankByWords(this.database, scope, { query, subject: subject.slice(0, maxQueryLength) }),
      this.findByMeaning(scope, query),
    ]);
    return { hits: fuse(byWords, byMeaning), usedEmbeddings: byMeaning.length > 0 };
  }

  private async findByMeaning(scope: Search, query: string): Promise<Hit[]> {
    const embedder = this.embedders.byShop.get(scope.shopId);
    const [vector] = (await embedder?.embed([query], { calls: scope.calls })) ?? [];
    if (!embedder || !vector) return [];
    return rankByMeaning(this.database, scope, { model: embedder.model, vector });
  }
}
