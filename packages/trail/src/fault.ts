export type FaultKind =
  | 'changed'
  | 'removed'
  | 'reordered'
  | 'rewritten'
  | 'cut'
  | 'bad_checkpoint'
  | 'bad_bundle'
  | 'untrusted_key';

/** The first thing that is wrong with a trail. Its message may quote tampered text. */
export class TrailFault extends Error {
  override readonly name = 'TrailFault';

  constructor(
    readonly kind: FaultKind,
    /** The first record that can no longer be relied on, where one can be named. */
    readonly position: number | null,
    message: string,
  ) {
    super(message);
  }
}

/** The start of a sentence, as in "Records 4 to 9 were". */
export function recordsWere(first: number, last: number): string {
  return first === last ? `Record ${first} was` : `Records ${first} to ${last} were`;
}
