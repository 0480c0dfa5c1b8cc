import type { CallLog } from '../call-log.js';
import type { FaultQueue, ReadFault, RefundFault } from '../faults.js';
import type { Ledger } from './ledger.js';
import type { Pauses } from './pauses.js';
import type { Webhooks } from './webhooks.js';

/** What the provider's wire and steering routes share. Only `ledger` outlives the process. */
export interface Provider {
  ledger: Ledger;
  webhooks: Webhooks;
  calls: CallLog;
  pauses: Pauses;
  refundFaults: FaultQueue<RefundFault>;
  readFaults: FaultQueue<ReadFault>;
}
