// Checkpoints that an auditor kept are out of reach of whoever can change the database.
import type { BundleOpening, ChainHead, Checkpoint } from '@makegood/contracts';
import { isGenuine } from './checkpoint.js';
import { recordsWere, TrailFault } from './fault.js';

function unusable({ time }: Checkpoint, cause: string): TrailFault {
  return new TrailFault('bad_checkpoint', null, `The saved checkpoint of ${time} ${cause}.`);
}

export function requireComparable(saved: Checkpoint, opening: BundleOpening, keys: string[]): void {
  const { shopId, scope, after } = opening;
  if (saved.shopId !== shopId) {
    throw unusable(saved, `is of the shop ${saved.shopId}, and this trail of ${shopId}`);
  }
  if (!keys.includes(saved.publicKey)) {
    throw unusable(saved, `is signed with ${saved.publicKey}, which this trail does not list`);
  }
  if (!isGenuine(saved, keys)) throw unusable(saved, 'was changed after it was signed');
  if (scope.caseId) throw unusable(saved, "cannot be compared with a case's records alone");
  if (saved.position < after.position) throw unusable(saved, 'lies before this period');
}

export function requireAgreement(saved: Checkpoint, head: ChainHead): void {
  if (saved.position !== head.position || saved.hash === head.hash) return;
  const message =
    `The trail is not the one that was signed at ${saved.time}: record ${saved.position} differs from the ` +
    'saved checkpoint. Its tail was cut and has grown again, as after a restore, or it was rewritten.';
  throw new TrailFault('rewritten', saved.position, message);
}

export function requireReached(saved: Checkpoint, end: ChainHead, opening: BundleOpening): void {
  if (saved.position <= end.position) return;
  const { scope, time } = opening;
  if (scope.from ?? scope.to) throw unusable(saved, 'lies after this period');
  if (Date.parse(saved.time) > Date.parse(time)) throw unusable(saved, 'is newer than this bundle');
  const next = end.position + 1;
  const message = `The tail was cut. ${recordsWere(next, saved.position)} there at ${saved.time}, by the saved checkpoint.`;
  throw new TrailFault('cut', next, message);
}
