import type {
  BundleLine,
  BundleOpening,
  Checkpoint,
  Signed,
  TrailRecord,
} from '@makegood/contracts';
import { BundleDigest } from './bundle-digest.js';
import { ChainCheck, requireGenuine } from './chain-check.js';
import { TrailFault } from './fault.js';
import { isSigned } from './keys.js';
import { Numbering, type NumberingReport, type Shelf } from './numbering.js';
import { requireAgreement, requireComparable, requireReached } from './saved-checkpoints.js';
import { seal } from './seal.js';
import { eventOf, type SealedEvent } from './sealed-event.js';

/** What the auditor brings along. */
export interface Trust {
  /** One of them has to have signed the bundle. With none, any key that the bundle lists will do. */
  pinnedKeys: string[];
  saved: Checkpoint[];
  /** How long an event may trail behind a later one before it counts as missing. */
  graceMs: number;
}

interface Reading {
  opening: BundleOpening;
  records: number;
  checkpoints: number;
}

export type Verdict =
  | (Reading & { fault: TrailFault })
  | (Reading & { fault: null; signedWith: string; numbering: NumberingReport });

/** Takes a bundle's lines one at a time, and keeps none of them. */
export class BundleCheck {
  readonly #publicKeys: string[];
  readonly #digest: BundleDigest;
  readonly #chain: ChainCheck;
  readonly #numbering: Numbering;
  #records = 0;
  #checkpoints = 0;
  #overdueThrough = 0;
  #signedWith: string | undefined;
  #fault: TrailFault | undefined;
  #isSearching = false;

  constructor(
    private readonly opening: BundleOpening,
    private readonly trust: Trust,
    shelf: Shelf,
  ) {
    this.#publicKeys = [...opening.publicKeys, ...trust.pinnedKeys];
    this.#digest = new BundleDigest(opening);
    this.#chain = new ChainCheck(opening.shopId, opening.after, this.#publicKeys);
    this.#numbering = new Numbering(shelf);
    this.attempt(() => {
      for (const saved of trust.saved) {
        requireComparable(saved, opening, this.#publicKeys);
        requireAgreement(saved, opening.after);
      }
    });
  }

  /** False once no further line could change the verdict. */
  get wantsMore(): boolean {
    return !this.#fault || this.#isSearching;
  }

  add(line: BundleLine): void {
    if (this.#fault) return this.lookForMoved(line);
    this.attempt(() => {
      if (this.#signedWith) throw badBundle('The bundle goes on after its closing line.');
      if ('event' in line) this.addRecord(line);
      else if ('checkpoint' in line) this.addCheckpoint(line.checkpoint);
      else this.close(line.closing);
    });
  }

  /** For a line that is none of a bundle's. */
  addUnreadable(cause: string): void {
    this.#fault ??= badBundle(cause);
  }

  verdict(): Verdict {
    const { opening } = this;
    const reading = { opening, records: this.#records, checkpoints: this.#checkpoints };
    if (this.#fault) return { ...reading, fault: this.#fault };
    if (!this.#signedWith) {
      return { ...reading, fault: badBundle('The bundle is cut short: it has no closing line.') };
    }
    const numbering = this.#numbering.report({
      startsAtOne: !opening.scope.from,
      overdueThrough: this.#overdueThrough,
    });
    return { ...reading, fault: null, signedWith: this.#signedWith, numbering };
  }

  private attempt(step: () => void): void {
    try {
      step();
    } catch (error) {
      if (!(error instanceof TrailFault)) throw error;
      this.#fault = error;
      this.#isSearching = this.#chain.isSearching;
    }
  }

  private lookForMoved(line: BundleLine): void {
    const moved = this.#isSearching && 'event' in line && this.#chain.asMoved(line);
    if (!moved) return;
    this.#fault = moved;
    this.#isSearching = false;
  }

  private addRecord(record: TrailRecord): void {
    const event = this.opening.scope.caseId
      ? this.standAlone(record)
      : this.#chain.addRecord(record);
    for (const saved of this.trust.saved) requireAgreement(saved, record);
    this.#digest.addRecord(record);
    this.#records += 1;
    if (this.isInPeriod(event)) {
      this.#numbering.add(event.source, event.subject, event.subjectsequence, record.position);
    }
  }

  /** A case's record is tied to its hash here, and to the other records by the closing line. */
  private standAlone(record: TrailRecord): SealedEvent {
    const { position, previousHash = '' } = record;
    if (seal({ position: position - 1, hash: previousHash }, record.event).hash !== record.hash) {
      const message = `Record ${position} was changed: it does not match its hash.`;
      throw new TrailFault('changed', position, message);
    }
    return eventOf(record, this.opening.shopId);
  }

  /** A period's stretch of the chain holds all of its events, but only some of those around it. */
  private isInPeriod({ time }: SealedEvent): boolean {
    const { from, to } = this.opening.scope;
    if (from && Date.parse(time) < Date.parse(from)) return false;
    return !to || Date.parse(time) < Date.parse(to);
  }

  private addCheckpoint(checkpoint: Checkpoint): void {
    const { scope, shopId, time } = this.opening;
    if (scope.caseId) requireGenuine(checkpoint, shopId, this.#publicKeys);
    else this.#chain.addCheckpoint(checkpoint);
    this.#digest.addCheckpoint(checkpoint);
    this.#checkpoints += 1;
    // By when it was sealed, and not by when it happened: after an outage, old events come in late.
    if (Date.parse(checkpoint.time) + this.trust.graceMs <= Date.parse(time)) {
      this.#overdueThrough = checkpoint.position;
    }
  }

  private close(closing: Signed): void {
    const { pinnedKeys, saved } = this.trust;
    const { publicKey } = closing;
    if (!isSigned(this.#digest.textToSign(), closing)) {
      throw badBundle(
        'The bundle is not as it was signed: a line was dropped, added, moved or replaced.',
      );
    }
    if (!(pinnedKeys.length > 0 ? pinnedKeys : this.#publicKeys).includes(publicKey)) {
      const whose = pinnedKeys.length > 0 ? 'that you pinned' : 'that it lists';
      const message = `The trail is signed with ${publicKey}, which is not a key ${whose}.`;
      throw new TrailFault('untrusted_key', null, message);
    }
    this.#chain.requireSigned();
    for (const checkpoint of saved) requireReached(checkpoint, this.#chain.head, this.opening);
    this.#signedWith = publicKey;
  }
}

function badBundle(message: string): TrailFault {
  return new TrailFault('bad_bundle', null, message);
}
