import { readFileSync } from 'node:fs';
import { builtIns } from '@makegood/publication';
import { candidateOf, type Candidate } from '../src/index.js';

export const examples = new URL('../../../examples/', import.meta.url);

export function example(file: string): string {
  return readFileSync(new URL(file, examples), 'utf8');
}

export function exampleShop(
  { policy = example('policy.yaml'), replies = '' } = {},
  more: Parameters<typeof candidateOf>[1] = {},
): Candidate {
  return candidateOf({ ...builtIns, policy, replies, model: null }, more);
}
