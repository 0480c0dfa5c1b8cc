import { createHash } from 'node:crypto';
import { pastRefundSchema, type PastRefund } from '@makegood/contracts';
import type { Row } from '../cells/row.js';
import { answers, keyOf, refundKinds, refundStatuses } from '../cells/words.js';
import { itemsIn } from './items.js';
import { checked, type PastRecord, type Remark } from './past-record.js';
import type { TicketWords } from './ticket-words.js';

/** An export of disputes has no column that says so, but its headers do. */
function kindIn(row: Row): PastRefund['kind'] {
  const { columns } = row.source.layout;
  const ofDisputes = columns.get('amount')?.key.startsWith('dispute');
  const wasContested = ['won', 'lost'].includes(keyOf(row.text('status') ?? ''));
  return row.word('type', refundKinds) ?? (ofDisputes || wasContested ? 'dispute' : 'refund');
}

/** From what the refund is and not from where it stands, so that a later export replaces it. */
function derivedId(...facts: unknown[]): string {
  return `derived-${createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 20)}`;
}

export function refundIn(row: Row, words: TicketWords): (PastRecord | Remark)[] {
  if (row.isZero('amount')) return [{ remark: 'Not sent, since the amount is 0' }];
  const status = row.word('status', refundStatuses);
  const kind = kindIn(row);
  if (status === 'open') return [{ remark: 'Not sent, being still open' }];

  const orderId = row.orderId() ?? row.blank('order_id');
  const at = row.time('refunded_at', 'end') ?? row.blank('refunded_at');
  const currency = row.currency() ?? row.fallbackCurrency();
  const amountMinor = row.money('amount', currency, 'signed') ?? row.blank('amount');
  const items = itemsIn(row);
  // A refund's line needs a quantity, and its order may be in another file.
  const lines = items?.map((item) => ({ quantity: 1, ...item }));
  const reason = words.reasonOf(row);
  const record = checked(pastRefundSchema, row.line, {
    id: row.id('refund_id') ?? derivedId(orderId, kind, at, amountMinor, currency, lines),
    orderId,
    kind,
    failed: status === 'failed' || row.word('failed', answers) === 'yes',
    amountMinor,
    currency,
    at,
    lines,
    reason: reason === null ? 'other' : reason,
  });
  const isAssumed = items?.some((item) => !('quantity' in item));
  const remark = 'Names an item without a quantity, which is taken as 1';
  return [{ kind: 'refunds', record }, ...(isAssumed ? [{ remark }] : [])];
}
