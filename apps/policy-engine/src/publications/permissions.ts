// Who may sign a publication off, and when it may be put in force.
import type { Principal, PublishRequest, Shop } from '@makegood/contracts';
import { comparableEmail, Refusal } from '@makegood/service';
import type { StoredPublication, StoredSummary } from './publication-table.js';

export function needsSignOff({ goLive }: Shop, { status, signedOff }: StoredSummary): boolean {
  return goLive.signOff && status === 'draft' && signedOff === null;
}

export function checkSignOff(publication: StoredPublication, by: Principal): void {
  const { status, signedOff, drafted, authorEmail } = publication;
  if (!by.senior) throw new Refusal(403, 'A sign-off needs a senior reviewer or an admin.');
  const hasAuthorsEmail =
    by.email && authorEmail && comparableEmail(by.email) === comparableEmail(authorEmail);
  if (by.id === drafted.id || hasAuthorsEmail) {
    throw new Refusal(403, 'You drafted this, so someone else has to sign it off.');
  }
  if (signedOff) throw new Refusal(409, `${signedOff.name} has already signed this off.`);
  if (status !== 'draft') throw new Refusal(409, 'This has already been published.');
}

export function checkPublish(
  shop: Shop,
  publication: StoredSummary,
  inForce: number,
  { over }: PublishRequest,
): void {
  const { status, basedOn } = publication;
  if (needsSignOff(shop, publication)) {
    throw new Refusal(409, 'A second person has to sign this off before it is published.');
  }
  if (status === 'draft' && inForce !== basedOn && inForce !== over) {
    throw new Refusal(
      409,
      `This was drafted from publication ${basedOn}, and ${inForce} is now in force. ` +
        `Draft it again, or publish it over ${inForce}, which undoes that one's changes.`,
    );
  }
}
