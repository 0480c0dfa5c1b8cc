export { Asked } from './asked.js';
export { twoReviewersRule } from './autonomy-rules.js';
export type { Variables } from './conditions.js';
export { daysToMs } from './days.js';
export { decide, decideAsked } from './decide.js';
export { runExample } from './examples.js';
export { endingIn, entryOf, newsOfARequest } from './history-entries.js';
export { policyFileSchema, policyJsonSchema } from './policy-file.js';
export {
  historyDays,
  maxHistoryEntries,
  parsePolicy,
  parsePolicyFile,
  type Policy,
} from './policy.js';
export { termsOf } from './terms.js';
export { amountSchema, currencyCodeSchema, readAmount } from './written-amounts.js';
