// How a request enters its customer's history, and how it leaves.
import { ledgerReports, type EventData, type HistoryEntry } from '@makegood/contracts';

export const newsOfARequest = [
  'refund.denied',
  'refund.rejected',
  'refund.withdrawn',
  'refund.expired',
  'refund.shadowed',
  'refund.escalated',
  'refund.authorised',
  'exception.granted',
  'spot_check.answered',
  ...ledgerReports,
] as const;
type NewsName = (typeof newsOfARequest)[number];

interface News {
  name: NewsName;
  data: EventData<NewsName>;
}

interface Ending {
  removed: boolean;
  rejected?: boolean;
  version: number;
}

export function entryOf(judgement: EventData<'refund.decided'>): HistoryEntry {
  const { facts, claims, decision, requestedAt } = judgement;
  return {
    kind: 'request',
    orderId: facts.order.id,
    amountMinor: decision.quote?.amountMinor ?? 0,
    currency: facts.order.currency,
    reason: claims.reason,
    lineIds: decision.quote?.lines.map(({ lineId }) => lineId),
    at: requestedAt,
  };
}

/** A customer's history keeps only what was paid or still may be. */
export function endingIn({ name, data }: News): Ending | undefined {
  if ('status' in data) return { removed: data.status === 'failed', version: data.version };
  const goesOn = ['refund.authorised', 'exception.granted', 'spot_check.answered'].includes(name);
  return goesOn ? undefined : { removed: true, rejected: name === 'refund.rejected', version: 0 };
}
