export { disputesOutcome, withdrawsRequest } from './answers/second-thoughts.js';
export { isCourtesy, readAnswer } from './answers/short-answers.js';
export { maskCardNumbers } from './card-numbers.js';
export {
  builtInClassifier,
  loadClassifier,
  serialiseClassifier,
  type Classifier,
} from './classifier/classifier-file.js';
export { classifyText, type Classification } from './classifier/classify.js';
export { findReason } from './classifier/reason.js';
export { evaluate, type Evaluation, type Outcome, type Score } from './classifier/evaluation.js';
export { retailExamples } from './classifier/retail-examples.js';
export { trainClassifier, type LabelledText } from './classifier/training.js';
export type { OrderLine } from './items/line-names.js';
export { matchItems, type ItemMatch } from './items/match-items.js';
export { isAutomatic, type Mail } from './mail/automatic-mail.js';
export type { MailHeaders } from './mail/headers.js';
export { isSenderSuspect } from './mail/sender-checks.js';
export { visibleText } from './mail/visible-text.js';
export { findOrderRefs, type OrderRefs } from './orders/order-refs.js';
