import { hash as digest } from 'node:crypto';
import type { ChainHead } from '@makegood/contracts';

/** One event in a shop's chain. `event` is the CloudEvent as the exact text that was hashed. */
export interface SealedRecord extends ChainHead {
  previousHash: string;
  event: string;
}

export const emptyChain: ChainHead = { position: 0, hash: '0'.repeat(64) };

export function seal(head: ChainHead, event: string): SealedRecord {
  const position = head.position + 1;
  const hash = digest('sha256', `${head.hash}\n${position}\n${event}`);
  return { position, previousHash: head.hash, hash, event };
}
