import { createHash } from 'node:crypto';

/** From 0 to under 100. The same name always falls on the same side of a share. */
export function percentileOf(name: string): number {
  return (createHash('sha256').update(name).digest().readUInt32BE() / 2 ** 32) * 100;
}
