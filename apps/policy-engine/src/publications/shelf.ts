import type { EventData, PublicationContent, Signature } from '@makegood/contracts';
import { event, job, type Origin, type Transaction } from '@makegood/messaging';
import { Refusal } from '@makegood/service';
import { checkReady } from '../knowledge/ready-documents.js';
import { policyIn } from './policy-text.js';
import {
  findActivation,
  findPublication,
  insertActivation,
  insertPublication,
  publicationsLock,
  saveSignOff,
  type StoredPublication,
} from './publication-table.js';

export interface Author {
  id: string;
  name: string;
  email: string | null;
}

/** One author's changes to a shop's publications, in one transaction. Each is told to the trail. */
export class Shelf {
  private readonly shopId: string;
  private readonly signature: Signature;

  private constructor(
    private readonly tx: Transaction,
    private readonly origin: Origin,
    private readonly author: Author,
  ) {
    this.shopId = origin.shopId;
    this.signature = { id: author.id, name: author.name, at: new Date().toISOString() };
  }

  static async open(tx: Transaction, origin: Origin, author: Author): Promise<Shelf> {
    await tx.lock([publicationsLock(origin.shopId)]);
    return new Shelf(tx, origin, author);
  }

  async get(number: number): Promise<StoredPublication> {
    const publication = await findPublication(this.tx, this.shopId, number);
    if (!publication) throw new Refusal(404, 'There is no such publication.');
    return publication;
  }

  async inForce(): Promise<StoredPublication> {
    return this.get((await findActivation(this.tx, this.shopId))?.number ?? 0);
  }

  async draft(content: PublicationContent, note: string): Promise<number> {
    await checkReady(this.tx, this.shopId, content.knowledge);
    const number = await insertPublication(this.tx, this.shopId, {
      content,
      policyVersion: policyIn(content.policy).version,
      note,
      basedOn: (await findActivation(this.tx, this.shopId))?.number ?? null,
      drafted: this.signature,
      authorEmail: this.author.email,
    });
    this.announce('drafted', await this.get(number));
    return number;
  }

  async signOff(publication: StoredPublication): Promise<void> {
    await saveSignOff(this.tx, this.shopId, publication.number, this.signature);
    this.announce('signed_off', publication);
  }

  async publish(number: number): Promise<void> {
    const latest = await findActivation(this.tx, this.shopId);
    await this.activate('published', { number, fallsBackTo: latest?.activation ?? null });
  }

  /** Gives the number now in force. Another rollback goes further back, and never to and fro. */
  async rollBack(from: number | undefined): Promise<number> {
    const latest = await findActivation(this.tx, this.shopId);
    if (from !== undefined && from !== latest?.number) {
      throw new Refusal(409, `Publication ${from} is not in force; ${latest?.number} is.`);
    }
    const earlier =
      latest?.fallsBackTo && (await findActivation(this.tx, this.shopId, latest.fallsBackTo));
    if (!earlier) throw new Refusal(409, 'No publication was in force before this one.');
    await this.activate('rolled_back', earlier);
    return earlier.number;
  }

  private async activate(
    change: 'published' | 'rolled_back',
    { number, fallsBackTo }: { number: number; fallsBackTo: number | null },
  ): Promise<void> {
    const publication = await this.get(number);
    const activation = ((await findActivation(this.tx, this.shopId))?.activation ?? 0) + 1;
    await insertActivation(
      this.tx,
      this.shopId,
      { activation, number, fallsBackTo },
      this.signature,
    );
    this.announce(change, publication);
    this.tx.send(
      this.origin,
      job('adopt-publication', { activation, number, content: publication.content }),
    );
  }

  private announce(
    change: EventData<'publication.changed'>['change'],
    { number, policyVersion }: StoredPublication,
  ): void {
    this.tx.send(
      this.origin,
      event('publication.changed', { change, publication: number, policyVersion }),
    );
  }
}
