import { createHash, type Hash } from 'node:crypto';
import type { BundleOpening, Checkpoint, TrailRecord } from '@makegood/contracts';

/** All that a bundle says, boiled down to the text that its closing line signs. */
export class BundleDigest {
  readonly #format: string;
  readonly #hash: Hash;

  constructor({ format, shopId, scope, after, time, publicKeys }: BundleOpening) {
    const { caseId = '', from = '', to = '' } = scope;
    const fields = [shopId, caseId, from, to, after.position, after.hash, time, publicKeys.join()];
    this.#format = format;
    this.#hash = createHash('sha256').update(`${fields.join('\n')}\n`);
  }

  addRecord({ hash }: TrailRecord): void {
    this.#hash.update(`${hash}\n`);
  }

  addCheckpoint({ signature }: Checkpoint): void {
    this.#hash.update(`${signature}\n`);
  }

  /** Ends the digest. */
  textToSign(): string {
    return `${this.#format}\n${this.#hash.digest('hex')}`;
  }
}
