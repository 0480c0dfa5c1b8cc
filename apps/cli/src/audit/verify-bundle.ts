import {
  bundleLineSchema,
  bundleOpeningSchema,
  describeIssues,
  type BundleOpening,
} from '@makegood/contracts';
import { BundleCheck, type Trust, type Verdict } from '@makegood/trail';
import { CommandError } from '../command-error.js';
import { parseJsonLines, type JsonLine } from '../json-lines.js';
import { printable } from '../table.js';
import { DiskShelf } from './disk-shelf.js';

function openingIn(name: string, read: JsonLine): BundleOpening {
  const refusal = (cause = ''): CommandError =>
    new CommandError(`${name} is no bundle, or was edited. Line ${read.line}: ${printable(cause)}`);
  if ('error' in read) throw refusal(read.error);
  const { data, error } = bundleOpeningSchema.safeParse(read.value);
  if (error) throw refusal(describeIssues(error)[0]);
  return data;
}

function addLine(check: BundleCheck, read: JsonLine): void {
  if ('error' in read) return check.addUnreadable(`Line ${read.line} is ${read.error}.`);
  const line = bundleLineSchema.safeParse(read.value).data;
  if (line) check.add(line);
  else check.addUnreadable(`Line ${read.line} is neither a record nor a checkpoint.`);
}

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
      if (check) addLine(check, read);
      else check = new BundleCheck(openingIn(name, read), trust, shelf);
      if (!check.wantsMore) break;
    }
    if (check) return check.verdict();
    throw new CommandError(`${name} is empty.`);
  } finally {
    shelf.clear();
  }
}
