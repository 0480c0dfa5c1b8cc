import type { Count, ItemMention } from './item-mentions.js';

/**
 * What a clause says of its items. `listed` has no verb ("and the lamp"), `recounted` only tells
 * what was bought, and `doubtful` could be read in two ways.
 */
export type Stance =
  'asked' | 'faulty' | 'kept' | 'praised' | 'recounted' | 'listed' | 'unknown' | 'doubtful';

export interface Clause {
  words: string[];
  /** What joins it to the clause before. */
  joint: 'and' | 'comma' | 'colon' | 'but' | 'except' | 'stop';
  /** The clauses of one sentence have the same number. */
  sentence: number;
  stance: Stance;
  mentions: ItemMention[];
  wholeOrder: boolean;
  /** A count with no product beside it: "one is broken", "both of them". */
  looseCount: Count | null;
}

export function namesItems(clause: Clause | undefined): boolean {
  return clause !== undefined && (clause.mentions.length > 0 || clause.wholeOrder);
}

export function clauseSays(clause: Clause, pattern: RegExp): boolean {
  return pattern.test(clause.words.join(' '));
}

/** Equal for two mentions that may mean the same lines. */
export function subjectOf({ candidates }: ItemMention): string {
  return JSON.stringify(candidates.map(({ line }) => line.id));
}
