import type { EventData } from '@makegood/contracts';
import type { Policy } from './policy.js';

/** Only what any customer may be told. Limits and history rules are left out. */
export function termsOf({ version, window, finalSale }: Policy): EventData<'policy.described'> {
  const exceptions = [
    ...Object.keys(window.byCategory),
    ...Object.keys(window.byReason),
    ...finalSale.categories,
  ];
  return {
    policyVersion: version,
    windowDays: window.days,
    windowFrom: window.from,
    hasExceptions: exceptions.length > 0,
    otherWindows: { byCategory: window.byCategory, byReason: window.byReason },
  };
}
