import { createHash } from 'node:crypto';

/** One event in a shop's chain. `event` is the CloudEvent as the exact text that was hashed. */
export interface SealedRecord {
  position: number;
  previousHash: string;
  hash: string;
  event: string;
}

export type ChainHead = Pick<SealedRecord, 'position' | 'hash'>;

export const emptyChain: ChainHead = { position: 0, hash: '0'.repeat(64) };

export function seal(head: ChainHead, event: string): SealedRecord {
  const position = head.position + 1;
  const hash = createHash('sha256').update(`${head.hash}\n${position}\n${event}`).digest('hex');
  return { position, previousHash: head.hash, hash, event };
}
