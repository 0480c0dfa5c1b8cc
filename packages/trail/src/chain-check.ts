import type { ChainHead, Checkpoint, TrailRecord } from '@makegood/contracts';
import { isCheckpointDue, isGenuine } from './checkpoint.js';
import { recordsWere, TrailFault } from './fault.js';
import { seal } from './seal.js';
import { eventOf, type SealedEvent } from './sealed-event.js';

export function requireGenuine(checkpoint: Checkpoint, shopId: string, keys: string[]): void {
  if (checkpoint.shopId === shopId && isGenuine(checkpoint, keys)) return;
  const cause = keys.includes(checkpoint.publicKey)
    ? 'was changed after it was signed'
    : `is signed with ${checkpoint.publicKey}, which is not one of audit's keys`;
  const { position } = checkpoint;
  throw new TrailFault(
    'bad_checkpoint',
    position,
    `The checkpoint at record ${position} ${cause}.`,
  );
}

/** Follows a stretch of one shop's chain, and throws a `TrailFault` at the first that is wrong. */
export class ChainCheck {
  #head: ChainHead;
  #signedThrough: number;
  #misfit: TrailRecord | undefined;

  constructor(
    private readonly shopId: string,
    after: ChainHead,
    private readonly publicKeys: string[],
  ) {
    this.#head = after;
    this.#signedThrough = after.position;
  }

  get head(): ChainHead {
    return this.#head;
  }

  addRecord(record: TrailRecord): SealedEvent {
    if (isCheckpointDue(this.#head.position)) this.requireSigned();
    const due = seal(this.#head, record.event);
    if (record.position !== due.position || record.hash !== due.hash) {
      this.#misfit = record;
      throw this.whyMisfit(record);
    }
    const event = eventOf(record, this.shopId);
    this.#head = due;
    return event;
  }

  /** A checkpoint comes straight after the record that it signs. */
  addCheckpoint(checkpoint: Checkpoint): void {
    requireGenuine(checkpoint, this.shopId, this.publicKeys);
    const { position, time } = checkpoint;
    const next = this.#head.position + 1;
    if (position >= next) {
      const message = `${recordsWere(next, position)} removed: a checkpoint of ${time} covers more than is there.`;
      throw new TrailFault('removed', next, message);
    }
    if (position < this.#head.position) {
      const message = `The checkpoint at record ${position} is out of its place.`;
      throw new TrailFault('bad_checkpoint', position, message);
    }
    if (checkpoint.hash !== this.#head.hash) {
      const first = Math.min(this.#signedThrough + 1, position);
      const message =
        `The chain was rewritten, starting between records ${first} and ${position}: ` +
        `its hashes agree with each other, but not with the checkpoint signed at ${time}.`;
      throw new TrailFault('rewritten', first, message);
    }
    this.#signedThrough = position;
  }

  /** Where the stretch ends, and wherever a checkpoint is due. */
  requireSigned(): void {
    const [first, last] = [this.#signedThrough + 1, this.#head.position];
    if (first > last) return;
    const message = `The checkpoint at record ${last} was removed, so the chain may have been rewritten from record ${first}.`;
    throw new TrailFault('bad_checkpoint', first, message);
  }

  /** True after a record that did not fit: the one that belongs in its place may yet turn up. */
  get isSearching(): boolean {
    return this.#misfit !== undefined;
  }

  /** Gives the better diagnosis, if this later record holds the event that was due. */
  asMoved(later: TrailRecord): TrailFault | undefined {
    const { position, hash } = seal(this.#head, later.event);
    // Its hash may have moved with it, or have stayed behind.
    if (hash !== later.hash && hash !== this.#misfit?.hash) return undefined;
    const where = later.position === position ? 'further on' : `at position ${later.position}`;
    return new TrailFault(
      'reordered',
      position,
      `Record ${position} was reordered: it is now ${where}.`,
    );
  }

  private whyMisfit(record: TrailRecord): TrailFault {
    const due = this.#head.position + 1;
    if (record.position > due) {
      return new TrailFault('removed', due, `${recordsWere(due, record.position - 1)} removed.`);
    }
    if (record.position < due) {
      const message = `A record numbered ${record.position} was put in before record ${due}.`;
      return new TrailFault('reordered', due, message);
    }
    // A record that was changed along with its hash shows only in the next.
    const doubt =
      this.#signedThrough < due - 1 ? ` (or record ${due - 1} was, along with its hash)` : '';
    const message = `Record ${due} was changed or replaced${doubt}: it does not match its hash.`;
    return new TrailFault('changed', due, message);
  }
}
