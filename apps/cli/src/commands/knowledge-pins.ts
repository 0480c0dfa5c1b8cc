import {
  documentNameSchema,
  type KnowledgeDocument,
  type KnowledgePin,
  type Publication,
} from '@makegood/contracts';
import { CommandError } from '../command-error.js';
import type { StackClient } from '../stack-client.js';
import { printable } from '../table.js';

export interface PinOptions {
  /** Each is `name`, or `name@version`. */
  pin?: string[];
  unpin?: string[];
}

async function pinFrom(stack: StackClient, given: string): Promise<KnowledgePin> {
  const [, document = '', version] = /^([^@]*)(?:@([1-9]\d{0,8}))?$/.exec(given) ?? [];
  if (!documentNameSchema.safeParse(document).success) {
    throw new CommandError("--pin takes a document's name, as in returns or returns@2.");
  }
  if (version) return { document, version: Number(version) };
  // The newest whatever its state, so that a failed upload is refused and not passed over.
  const { versions } = await stack.json<KnowledgeDocument>('GET', `/v1/knowledge/${document}`);
  return { document, version: Math.max(...versions.map((each) => each.version)) };
}

/** The pins in force with these changes, or undefined if there are no changes. */
export async function changedPins(
  stack: StackClient,
  { pin = [], unpin = [] }: PinOptions,
): Promise<KnowledgePin[] | undefined> {
  if (pin.length + unpin.length === 0) return undefined;
  const { content } = await stack.json<Publication>('GET', '/v1/publications/current');
  const pins = new Map(content.knowledge.map((each) => [each.document, each]));
  for (const name of new Set(unpin)) {
    if (!pins.delete(name)) throw new CommandError(`${printable(name)} is not pinned.`);
  }
  for (const given of pin) {
    const added = await pinFrom(stack, given);
    pins.set(added.document, added);
  }
  return [...pins.values()];
}
