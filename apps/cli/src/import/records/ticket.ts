import { pastTicketSchema } from '@makegood/contracts';
import { BadRow, type Row } from '../cells/row.js';
import { channels, identities, intents, keyOf } from '../cells/words.js';
import { itemsIn } from './items.js';
import { outcomeIn } from './outcome.js';
import { checked, type PastRecord, type Remark } from './past-record.js';
import type { TicketWords } from './ticket-words.js';

const noOrder =
  'it names no order; fill order_id, or give the shape of the numbers in its text ' +
  'with --order-prefix and --order-pattern';

function confidenceIn(row: Row): number | undefined {
  const text = row.text('confidence');
  if (text === undefined) return undefined;
  const [, digits, percent] = /^(\d*[.,]?\d+)\s*(%)?$/.exec(text) ?? [];
  const confidence = Number(`${digits?.replace(',', '.')}e${percent ? -2 : 0}`);
  return confidence <= 1 ? confidence : row.refuse('confidence', 'is not between 0 and 1');
}

export function ticketIn(row: Row, words: TicketWords): (PastRecord | Remark)[] {
  const ticketId = row.id('ticket_id') ?? row.blank('ticket_id');
  const givenOrder = row.orderId();
  const givenReason = words.reasonOf(row);
  const givenIntent = row.text('intent');
  const hasReason = givenReason !== undefined;
  const read = hasReason && givenOrder ? undefined : words.understand(row);
  // A reason that someone recorded makes it a refund request, whatever its text seems to be.
  const classified = hasReason ? undefined : read;

  const intent = givenIntent ? (intents.get(keyOf(givenIntent)) ?? 'other') : classified?.intent;
  if (intent && intent !== 'refund_request') {
    return [{ remark: `Not sent, being no refund request (${intent})` }];
  }
  const orderId = givenOrder ?? read?.orderRef?.replace(/^#/, '');
  if (!orderId && read) throw new BadRow(row.line, noOrder);

  const record = checked(pastTicketSchema, row.line, {
    ticketId,
    orderId: orderId ?? row.blank('order_id'),
    requestedAt: row.time('requested_at', 'start') ?? row.blank('requested_at'),
    channel: row.word('channel', channels),
    identity: row.word('identity', identities),
    reason: hasReason ? (givenReason ?? 'other') : classified?.reason,
    confidence: confidenceIn(row) ?? (givenIntent ? undefined : classified?.confidence),
    items: itemsIn(row),
  });
  return [
    { kind: 'tickets', record },
    ...(row.source.layout.columns.has('outcome') ? outcomeIn(row) : []),
    ...(givenReason === null ? [{ remark: 'Reason not understood, so taken as "other"' }] : []),
  ];
}
