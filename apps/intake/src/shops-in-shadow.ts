import type { Cause, Sql } from '@makegood/messaging';
import { readControls } from '@makegood/service';

/** A case's events carry the mode, since audit may hear of a switch later than of the case. */
export async function shopsInShadow(sql: Sql, items: { cause: Cause }[]): Promise<Set<string>> {
  const inShadow = new Set<string>();
  for (const shopId of new Set(items.map(({ cause }) => cause.shopId))) {
    if ((await readControls(sql, shopId)).mode === 'shadow') inShadow.add(shopId);
  }
  return inShadow;
}
