export {
  describeMoney,
  formatMoney,
  minorUnitDigits,
  parseMajorUnits,
  toMajorUnits,
} from './currency.js';
export { quantitiesByLine, remainingQuantities } from './earlier-refunds.js';
export { orderTotal } from './order-worth.js';
export type { PricedOrder } from './priced-order.js';
export { quoteDuplicateCharge } from './quote-duplicate-charge.js';
export { quoteRefund, type QuoteRequest } from './quote-refund.js';
export { reduceQuote } from './reduce-quote.js';
export { taxOfPart, taxOfQuote } from './refund-tax.js';
export type { QuoteResult, Refusal, RefusalCode } from './quote-result.js';
