import { bundleLineSchema, bundleOpeningSchema } from '@makegood/contracts';
import { BundleCheck, type Trust, type Verdict } from '@makegood/trail';
import { CommandError } from '../command-error.js';
import { parseJsonLines } from '../json-lines.js';
import { DiskShelf } from './disk-shelf.js';

/** Recomputes every hash and signature here. `name` says where the bytes come from. */
export async function verifyBundle(
  name: string,
  chunks: AsyncIterable<Buffer>,
  trust: Trust,
): Promise<Verdict> {
  const shelf = new DiskShelf();
  let check: BundleCheck | undefined;
  try {
    for await (const read of parseJsonLines(chunks)) {
      const value = 'value' in read ? read.value : undefined;
      if (!check) {
        const opening = bundleOpeningSchema.safeParse(value).data;
        if (!opening) break;
        check = new BundleCheck(opening, trust, shelf);
      } else {
        const line = bundleLineSchema.safeParse(value).data;
        const cause = 'error' in read ? read.error : 'neither a record nor a checkpoint';
        if (line) check.add(line);
        else check.addUnreadable(`Line ${read.line} is ${cause}.`);
      }
      if (!check.wantsMore) break;
    }
    if (check) return check.verdict();
    throw new CommandError(`${name} does not start as a bundle of "makegood audit export" does.`);
  } finally {
    shelf.clear();
  }
}
