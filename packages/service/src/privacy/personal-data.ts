import type { PersonData, PersonScope } from '@makegood/contracts';
import { markErased, type Cause, type Sql, type Transaction } from '@makegood/messaging';

export interface Erasing {
  cause: Cause;
  erasureId: string;
  scope: PersonScope;
}

/** What one service holds about people. */
export interface PersonalData {
  /** The locks under which the service's own work changes what `erase` does. */
  locksFor?(sql: Sql, erasing: Erasing): Promise<string[]> | string[];
  /** Must be safe to repeat. */
  erase?(tx: Transaction, erasing: Erasing): Promise<void>;
  /** Without anything that names someone else, the shop's staff included. */
  export(sql: Sql, shopId: string, scope: PersonScope): Promise<PersonData>;
}

export const PERSONAL_DATA = Symbol('personal data');

/** The most that one transaction erases, so that it holds up the shop's work only briefly. */
export const casesErasedAtOnce = 100;

export async function eraseIn(
  tx: Transaction,
  data: PersonalData,
  erasing: Erasing,
): Promise<void> {
  await tx.lock((await data.locksFor?.(tx, erasing)) ?? []);
  await markErased(tx, erasing.cause.shopId, erasing.scope.caseIds);
  await data.erase?.(tx, erasing);
}

/** The first part has all that is not a case. */
export function inParts(scope: PersonScope): PersonScope[] {
  const parts = [{ ...scope, caseIds: scope.caseIds.slice(0, casesErasedAtOnce) }];
  for (let from = casesErasedAtOnce; from < scope.caseIds.length; from += casesErasedAtOnce) {
    const caseIds = scope.caseIds.slice(from, from + casesErasedAtOnce);
    parts.push({ caseIds, messageIds: [], chatIds: [], customerKeys: [] });
  }
  return parts;
}
