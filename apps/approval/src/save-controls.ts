import type { Controls } from '@makegood/contracts';
import { event, type Origin, type Transaction } from '@makegood/messaging';
import { writeControls } from '@makegood/service';

/** Saves them as the next version, and tells the services that keep a copy. Hold the `controlsLock`. */
export async function saveControls(
  tx: Transaction,
  origin: Origin,
  controls: Controls,
): Promise<Controls> {
  const saved = { ...controls, version: controls.version + 1 };
  await writeControls(tx, origin.shopId, saved);
  tx.send(origin, event('controls.changed', saved));
  return saved;
}
