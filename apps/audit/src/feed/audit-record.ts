import type { AuditRecord } from '@makegood/contracts';
import type { SealedRecord } from '@makegood/trail';

/** The event's own attributes keep their order, so the text that was hashed can be made again. */
export function auditRecordOf({ event, position, hash, previousHash }: SealedRecord): AuditRecord {
  return {
    ...(JSON.parse(event) as AuditRecord),
    chainposition: position,
    chainhash: hash,
    chainprevious: previousHash,
  };
}
