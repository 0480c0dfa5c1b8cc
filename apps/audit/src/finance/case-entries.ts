import { ledgerReports, type EventName } from '@makegood/contracts';
import { eventsNamed, type CaseEvent } from './approved.js';
import type { Entry } from './entry.js';
import { sentEntries } from './sent-entries.js';
import { approvalNews, unsentEntries } from './unsent-entries.js';

/** No other event changes a case's entries. */
export const bookedEvents: EventName[] = [
  'refund.decided',
  'review.recorded',
  'refund.adopted',
  ...approvalNews,
  ...ledgerReports,
];

function revisionOf({ data }: CaseEvent): number | undefined {
  return 'revision' in data ? data.revision : undefined;
}

function requestEntries(request: CaseEvent[]): Entry[] {
  const reports = eventsNamed(request, ...ledgerReports).sort(
    (one, other) => one.data.version - other.data.version,
  );
  const sent = [...new Set(reports.map(({ data }) => data.refundId))].flatMap((refundId) =>
    sentEntries(
      reports.filter(({ data }) => data.refundId === refundId),
      request,
    ),
  );
  return [...unsentEntries(request, reports[0]?.time), ...sent];
}

/** It depends on which events a case has, and not on their order. */
export function caseEntries(events: CaseEvent[]): Entry[] {
  return [...new Set(events.map(revisionOf))].flatMap((revision) =>
    requestEntries(events.filter((event) => revisionOf(event) === revision)),
  );
}
