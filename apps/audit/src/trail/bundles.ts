import {
  bundleFormat,
  type BundleOpening,
  type BundleScope,
  type ChainHead,
} from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Refusal } from '@makegood/service';
import { BundleDigest, ChainCheck, emptyChain, TrailFault } from '@makegood/trail';
import { Injectable } from '@nestjs/common';
import { Checkpoints } from './checkpoints.js';
import {
  checkpointCovering,
  headOf,
  latestCheckpoint,
  stretchOf,
  type Entry,
} from './trail-tables.js';

interface Contents {
  after: ChainHead;
  pages: AsyncIterable<Entry[]> | Entry[][];
}

function asLine(value: object): string {
  return `${JSON.stringify(value)}\n`;
}

@Injectable()
export class Bundles {
  constructor(
    private readonly database: Database,
    private readonly checkpoints: Checkpoints,
  ) {}

  /** Whatever can be refused is refused before the first line. */
  async open(shopId: string, scope: BundleScope): Promise<AsyncGenerator<string>> {
    const { position: end } = await this.checkpoints.take(shopId);
    const time = new Date().toISOString();
    const { after, pages } = scope.caseId
      ? await this.ofCase(shopId, scope.caseId, end)
      : await this.ofPeriod(shopId, scope, end);
    const { publicKeys } = this.checkpoints;
    return this.linesOf({ format: bundleFormat, shopId, scope, after, time, publicKeys }, pages);
  }

  private async *linesOf(opening: BundleOpening, pages: Contents['pages']): AsyncGenerator<string> {
    const digest = new BundleDigest(opening);
    yield asLine(opening);
    for await (const entries of pages) {
      for (const entry of entries) {
        if ('checkpoint' in entry) digest.addCheckpoint(entry.checkpoint);
        else digest.addRecord(entry);
      }
      yield entries.map(asLine).join('');
    }
    yield asLine({ closing: this.checkpoints.signer.sign(digest.textToSign()) });
  }

  /** The unbroken stretch from the period's first event to the checkpoint after its last. */
  private async ofPeriod(
    shopId: string,
    { from, to }: BundleScope,
    end: number,
  ): Promise<Contents> {
    const { database } = this;
    if (!from && !to) {
      // From below 1, so that a record slipped in before the first is shown too.
      return { after: emptyChain, pages: stretchOf(database, shopId, -(2 ** 53), end) };
    }
    // The count also keeps Postgres from walking the whole chain for the least and the greatest.
    const [span] = await database.query<{ first: number; last: number }>(
      `SELECT min(position) AS first, max(position) AS last FROM record_keys
        WHERE shop_id = $1 AND time >= $2 AND time < $3 AND position <= $4 HAVING count(*) > 0`,
      [shopId, from ?? '-infinity', to ?? 'infinity', end],
    );
    if (!span) return { after: emptyChain, pages: [] };
    const after = from ? await headOf(database, shopId, span.first) : emptyChain;
    const through = (await checkpointCovering(database, shopId, span.last))?.position ?? end;
    return { after, pages: stretchOf(database, shopId, after.position, through) };
  }

  /**
   * Its reader cannot follow the chain, which runs through other customers' records. So audit does,
   * around each of the case's records, lest it put its signature to one that was tampered with.
   */
  private async ofCase(shopId: string, caseId: string, end: number): Promise<Contents> {
    const found = await this.database.query<{ position: number }>(
      `SELECT position FROM records WHERE shop_id = $1 AND subject = $2 AND position <= $3
        ORDER BY position`,
      [shopId, caseId, end],
    );
    if (found.length === 0) throw new Refusal(404, 'The trail has nothing on that case.');

    const pages: Entry[][] = [];
    let checked = 0;
    try {
      for (const { position } of found) {
        if (position <= checked) continue;
        const after = (await latestCheckpoint(this.database, shopId, position)) ?? emptyChain;
        checked = (await checkpointCovering(this.database, shopId, position))?.position ?? end;
        pages.push(await this.checkedPartOf(shopId, caseId, after, checked));
      }
    } catch (error) {
      if (!(error instanceof TrailFault)) throw error;
      throw new Refusal(409, `The trail is broken around this case. ${error.message}`);
    }
    return { after: emptyChain, pages };
  }

  private async checkedPartOf(
    shopId: string,
    caseId: string,
    after: ChainHead,
    through: number,
  ): Promise<Entry[]> {
    const chain = new ChainCheck(shopId, after, this.checkpoints.publicKeys);
    const part: Entry[] = [];
    for await (const entries of stretchOf(this.database, shopId, after.position, through)) {
      for (const entry of entries) {
        if ('checkpoint' in entry) {
          chain.addCheckpoint(entry.checkpoint);
          part.push(entry);
        } else {
          const previousHash = chain.head.hash;
          if (chain.addRecord(entry).subject === caseId) part.push({ ...entry, previousHash });
        }
      }
    }
    chain.requireSigned();
    return part;
  }
}
