import { outcomeSchema } from '@makegood/contracts';
import type { Row } from '../cells/row.js';
import { verdicts } from '../cells/words.js';
import { checked, type PastRecord, type Remark } from './past-record.js';

export function outcomeIn(row: Row): (PastRecord | Remark)[] {
  const ticketId = row.id('ticket_id') ?? row.blank('ticket_id');
  const verdict = row.word('outcome', verdicts) ?? 'undecided';
  if (verdict === 'undecided') return [{ remark: 'No outcome yet, so none is sent' }];

  const amountMinor = row.money('amount', row.currency(), 'signed');
  if (verdict === 'denied' && amountMinor) row.refuse('amount', 'cannot go with a denial');
  const record = checked(outcomeSchema, row.line, {
    ticketId,
    verdict,
    amountMinor: verdict === 'approved' ? amountMinor : undefined,
    decidedAt: row.time('decided_at', 'end'),
  });
  return [{ kind: 'outcomes', record }];
}
