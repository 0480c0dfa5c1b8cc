export { AgreementTally } from './agreement.js';
export { measureAgainstBar } from './bounds.js';
export { ChangesTally } from './changes.js';
export { ExplainedTally } from './explained-tally.js';
export { importedCasesOf, type Watch } from './imported-cases.js';
export { historyIn, timelineOf, type ImportedOrder } from './imported-order.js';
export { askedIn, decideAgain, type PastCase } from './past-case.js';
export { recordedCaseOf, type RecordedCase } from './recorded-case.js';
export {
  habits,
  syntheticHistory,
  syntheticPolicy,
  type SyntheticCustomer,
} from './synthetic-history.js';
