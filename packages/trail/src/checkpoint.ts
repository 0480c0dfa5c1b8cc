import type { ChainHead, Checkpoint, Signed } from '@makegood/contracts';
import { isSigned, type Signer } from './keys.js';

/**
 * Every thousandth record is signed as it is written, and a verifier insists on those. Whoever
 * rewrites the chain therefore cannot simply delete the checkpoints that would give them away.
 */
export function isCheckpointDue(position: number): boolean {
  return position > 0 && position % 1000 === 0;
}

function textOf({ shopId, position, hash, time }: Omit<Checkpoint, keyof Signed>): string {
  return ['makegood-checkpoint-v1', shopId, position, hash, time].join('\n');
}

export function signCheckpoint(
  signer: Signer,
  shopId: string,
  { position, hash }: ChainHead,
  now: Date,
): Checkpoint {
  const statement = { shopId, position, hash, time: now.toISOString() };
  return { ...statement, ...signer.sign(textOf(statement)) };
}

/** Whether it was signed, as it stands, with one of these keys. */
export function isGenuine(checkpoint: Checkpoint, publicKeys: readonly string[]): boolean {
  return publicKeys.includes(checkpoint.publicKey) && isSigned(textOf(checkpoint), checkpoint);
}
