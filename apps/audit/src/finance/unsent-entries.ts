// A request from its approval until the executor first reports on its payment.
import type { MessageOf } from '@makegood/messaging';
import {
  authorisedBy,
  eventsNamed,
  passedBefore,
  type Approved,
  type CaseEvent,
} from './approved.js';
import { notBefore, type Entry } from './entry.js';

/** Approval answers each returned or cancelled authorisation with one of these. */
export const approvalNews = [
  'refund.authorised',
  'refund.held',
  'round.started',
  'refund.escalated',
  'refund.waiting',
  'refund.denied',
  'refund.rejected',
  'refund.withdrawn',
  'refund.expired',
  'refund.shadowed',
] as const;

interface Standing {
  kind: 'unpaid' | 'failed';
  status: string;
  cause?: string;
  approved: Approved;
}

/** Undefined when the shop owes nothing after this news. */
function standingAfter(
  news: MessageOf<(typeof approvalNews)[number]>,
  before: Standing | undefined,
  request: CaseEvent[],
): Standing | undefined {
  const unpaid = (status: string, approved?: Approved, cause?: string): Standing | undefined =>
    approved && { kind: 'unpaid', status, approved, cause };
  switch (news.name) {
    case 'refund.authorised':
      return unpaid('authorised', authorisedBy(news, request));
    case 'refund.held': {
      const isUnsigned = news.data.brake === 'publication_held' || !before;
      const passed = isUnsigned ? passedBefore(news, news.data.round, request) : undefined;
      return unpaid('held', passed ?? before?.approved, news.data.brake);
    }
    case 'round.started': {
      // Facts count as stale only once the last gate has opened.
      const { cause, round } = news.data;
      const passed = cause === 'stale_facts' ? passedBefore(news, round - 1, request) : undefined;
      return unpaid('checking_again', passed ?? before?.approved, cause);
    }
    case 'refund.escalated':
      return before && { ...before, kind: 'failed', status: 'handed_over', cause: news.data.cause };
    default:
      return undefined;
  }
}

/** `sentAt` is the time of the executor's first report. Its word counts from then on. */
export function unsentEntries(request: CaseEvent[], sentAt: string | undefined): Entry[] {
  const entries: Entry[] = [];
  let standing: Standing | undefined;
  let open: Entry[] = [];
  let at: string | undefined;

  for (const news of eventsNamed(request, ...approvalNews)) {
    at = notBefore(news.time, at);
    if (sentAt !== undefined && Date.parse(at) > Date.parse(sentAt)) break;
    for (const entry of open) entry.until = at;
    standing = standingAfter(news, standing, request);
    open = standing ? entriesOf(standing, news, at, sentAt ?? null) : [];
    entries.push(...open);
  }
  return entries;
}

function entriesOf(
  { kind, status, cause, approved: { shares, notes, ...particulars } }: Standing,
  { id: eventId, subject: caseId }: CaseEvent,
  at: string,
  until: string | null,
): Entry[] {
  return shares.map((share) => ({
    ...particulars,
    ...share,
    ...{ kind, status, eventId, caseId, at, until },
    providerRefundId: null,
    notes: cause ? [cause, ...notes] : notes,
  }));
}
